// It leaves its screenshots in build/web/screenshots.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test, type TestContext } from "node:test";
import type { Geometry, Point } from "isohull";
import type { BrowserContextOptions, Page } from "playwright-core";
import { launchBrowser, serve } from "./browser.ts";
import { commandLine, drawn, island, root, toPng } from "./support.ts";

const browser = await launchBrowser();
after(() => browser.close());

const emit = "contours,polygons,chains";
const baked = (options: object) =>
  commandLine(["bake", island], { emit, pixels_per_meter: 32, ...options }) as Geometry;
const shows = (page: Page, id: string, text: string | RegExp) =>
  page.locator(`#${id}`, { hasText: text }).waitFor();
const hashOf = (page: Page) => page.locator("#hash").innerText();
const changesFrom = (page: Page, hash: string) => page.locator("#hash", { hasNotText: hash }).waitFor();
const shoot = (page: Page, name: string) =>
  page.screenshot({ path: join(root, "build/web/screenshots", `${name}.png`) });
const give = (page: Page, name: string, buffer: Buffer) =>
  page.setInputFiles("#file", { name, mimeType: "", buffer });

async function open(context: TestContext, options: BrowserContextOptions = {}): Promise<Page> {
  const address = await serve(context, join(root, "build/web/playground"));
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const problems: unknown[] = [];
  page.on("pageerror", (error) => problems.push(error));
  page.on(
    "request",
    (request) => request.url().includes(address.slice(0, -1)) || problems.push(request.url()),
  );
  context.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(address);
  await shows(page, "hash", baked({}).hash);
  return page;
}

/** Where a pixel of the island is on the screen, while the whole of it is in view. */
async function onScreen(page: Page, [x, y]: Point): Promise<Point> {
  const box = await page.locator("#stage").boundingBox();
  assert.ok(box);
  const zoom = (box.width - (box.width < 600 ? 12 : 48)) / 1024;
  return [box.x + box.width / 2 + (x - 512) * zoom, box.y + box.height / 2 + 24 + (y - 224) * zoom];
}

/** Waits until a place on the screen has the colour of a crate. */
async function crateComesTo(page: Page, place: Point): Promise<void> {
  await page.waitForFunction(([x, y]) => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    const { left, top } = canvas.getBoundingClientRect();
    const patch =
      canvas.getContext("2d")?.getImageData(x - left - 8, y - top - 3, 16, 6).data ?? new Uint8ClampedArray();
    return new Uint32Array(patch.buffer).includes(0xff24bffb);
  }, place);
}

test("the options give the command line's counts and file", async (context) => {
  const page = await open(context);
  await page.getByLabel("Epsilon").fill("3");
  await page.getByLabel("Sharp").check();
  await page.getByLabel("Scale").fill("16");
  const expected = baked({ epsilon: 3, outline: "sharp", pixels_per_meter: 16 });
  await shows(page, "hash", expected.hash);
  assert.equal(await page.innerText("#contours"), String(expected.contours?.length));
  assert.equal(await page.innerText("#polygons"), String(expected.polygons?.length));
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(download.suggestedFilename(), "island.json");
  assert.deepEqual(JSON.parse(readFileSync(await download.path(), "utf8")), expected);
});

test("a crate falls into the shaft that is dug under it, and a tree comes loose", async (context) => {
  const page = await open(context);
  const whole = await hashOf(page);
  const drag = async (from: Point, to: Point) => {
    await page.mouse.move(...(await onScreen(page, from)));
    await page.mouse.down();
    await page.mouse.move(...(await onScreen(page, to)), { steps: 4 });
    await page.mouse.up();
  };
  await page.getByLabel("Crate", { exact: true }).check();
  await drag([915, 190], [915, 190]);
  await crateComesTo(page, await onScreen(page, [915, 220]));
  await page.getByLabel("Dig").check();
  await drag([915, 235], [915, 390]);
  await crateComesTo(page, await onScreen(page, [915, 399]));
  await changesFrom(page, whole);
  await drag([80, 182], [150, 182]);
  await page.waitForTimeout(1000);
  await shoot(page, "desktop");

  await page.getByLabel("Blocky").check();
  await page.mouse.move(...(await onScreen(page, [120, 170])));
  await page.mouse.wheel(0, -700);
  await shoot(page, "zoomed");
  await page.getByLabel("Smooth").check();
  await page.click("#reset");
  await shows(page, "hash", whole);
  assert.equal(await page.innerText("#message"), "");
});

test("a dropped picture is baked, and bad ones are explained", async (context) => {
  const page = await open(context);
  const ring = (x: number, y: number) => (Math.abs(Math.hypot(x - 60, y - 40) - 25) < 8 ? 0 : 255);
  const ink = toPng(drawn(120, 80, (x, y) => [ring(x, y), ring(x, y), ring(x, y), 255]));
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "ring.png"));
      return transfer;
    },
    [...ink],
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  await shows(page, "source", "ring.png, 120 × 80 px, read by brightness");
  await shows(page, "contours", /^3$/);
  await page.getByLabel("Solid is").selectOption("dark");
  await shows(page, "contours", /^2$/);
  await page.getByLabel("Solid is").selectOption("auto");

  const plain = (width: number, alpha: number) => toPng(drawn(width, 2, () => [255, 255, 255, alpha]));
  const noise = (x: number, y: number) => [255, 255, 255, x % 4 < 2 && y % 4 < 2 ? 255 : 0];
  const cases: [string, Buffer, string][] = [
    ["empty.png", Buffer.alloc(0), "empty.png is empty"],
    ["notes.png", Buffer.from("Hello there"), "notes.png is not an image"],
    ["scan.tif", Buffer.from("II*\0\0\0\0\0"), "scan.tif is a TIFF"],
    ["wide.png", plain(20_000, 255), "wide.png is 20000 × 2 px"],
    ["clear.png", plain(9, 0), "Nothing in clear.png is solid"],
    ["white.png", plain(9, 255), "All of white.png is solid"],
    ["noise.png", toPng(drawn(500, 500, noise)), "noise.png has too many vertices"],
    ["cut.png", readFileSync(island).subarray(0, 9000), "cut.png starts like a PNG"],
  ];
  for (const [name, content, message] of cases) {
    await give(page, name, content);
    await shows(page, "message", message);
  }
  await shoot(page, "bad-file");
  await give(page, "again.png", readFileSync(island));
  await shows(page, "hash", baked({}).hash);
  assert.equal(await page.innerText("#message"), "");
});

test("on a phone all fits, a finger digs, and two only zoom", async (context) => {
  const page = await open(context, {
    viewport: { width: 360, height: 740 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  });
  const session = await page.context().newCDPSession(page);
  const swipe = async (...steps: Point[][]) => {
    for (const [index, places] of steps.entries()) {
      const touchPoints = (await Promise.all(places.map((place) => onScreen(page, place)))).map(
        ([x, y], id) => ({ x, y, id }),
      );
      await session.send("Input.dispatchTouchEvent", {
        type: index === 0 ? "touchStart" : "touchMove",
        touchPoints,
      });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const sticksOut = () =>
    [...document.querySelectorAll("body *")].filter((part) => part.getBoundingClientRect().right > 360)
      .length;
  assert.equal(await page.evaluate(sticksOut), 0);

  for (const steps of [[[[420, 260]]], [[[560, 150]], [[620, 200]], [[760, 200]]]] as Point[][][]) {
    const before = await hashOf(page);
    await swipe(...steps);
    await changesFrom(page, before);
  }
  await page.waitForTimeout(1500);
  await shoot(page, "phone");
  const dug = await hashOf(page);
  await swipe(
    [
      [450, 420],
      [560, 420],
    ],
    [
      [400, 420],
      [610, 420],
    ],
    [
      [300, 420],
      [710, 420],
    ],
  );
  await shoot(page, "phone-zoomed");
  assert.equal(await hashOf(page), dug);
  await page.getByLabel("Vertices").tap();
  assert.equal(await page.getByLabel("Vertices").isChecked(), false);
});
