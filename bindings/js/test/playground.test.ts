// It leaves its screenshots in build/web/screenshots.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test, type TestContext } from "node:test";
import type { Geometry, Point, Polygon } from "isohull";
import type { BrowserContextOptions, Page } from "playwright-core";
import { browserNames } from "./browser.ts";
import { downloaded, openPlayground, shoot, shows, tooWide } from "./pages.ts";
import { areaOf, commandLine, drawn, island, near, program, saved, scratch, toPng } from "./support.ts";

const emit = "contours,polygons,chains";
const baked = (options: object) =>
  commandLine(["bake", island], { emit, pixels_per_meter: 32, ...options }) as Geometry;
const hashOf = (page: Page) => page.locator("#hash").innerText();
const changesFrom = (page: Page, hash: string) => page.locator("#hash", { hasNotText: hash }).waitFor();
const give = (page: Page, name: string, buffer: Buffer) =>
  page.setInputFiles("#file", { name, mimeType: "", buffer });

async function open(context: TestContext, name: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await openPlayground(context, name, "", options);
  await shows(page, "hash", baked({}).hash);
  return page;
}

function inEachBrowser(
  what: string,
  check: (page: Page) => Promise<void>,
  options?: BrowserContextOptions,
): void {
  for (const name of browserNames)
    test(`${what}, in ${name}`, async (context) => check(await open(context, name, options)));
}

/** Where a pixel of the island is on the screen, while the whole of it is in view. */
async function onScreen(page: Page, [x, y]: Point): Promise<Point> {
  const box = await page.locator("#stage").boundingBox();
  assert.ok(box);
  const zoom = (box.width - (box.width < 600 ? 12 : 48)) / 1024;
  return [box.x + box.width / 2 + (x - 512) * zoom, box.y + box.height / 2 + (y - 224) * zoom];
}

async function drag(page: Page, from: Point, to = from): Promise<void> {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 4 });
  await page.mouse.up();
}

/** Runs the command that the page shows, in a shell and beside the file. */
async function hashOfCommand(page: Page): Promise<string> {
  const env = { PATH: `${dirname(program)}:${process.env.PATH ?? ""}` };
  const command = await page.innerText("#command");
  const output = execFileSync("sh", ["-c", command], { cwd: scratch, env, encoding: "utf8", stdio: "pipe" });
  return (JSON.parse(output) as Geometry).hash;
}

/** The page goes on drawing, but nothing falls or settles any more. */
const stopTime = (page: Page) =>
  page.evaluate(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => request(() => draw(0));
  });

/** Once the page has drawn what it was last told to. */
const nextFrames = (page: Page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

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

inEachBrowser("the options give the command line's counts and file", async (page) => {
  await page.getByLabel("Epsilon").fill("3");
  await page.getByLabel("Sharp").check();
  await page.getByLabel("Scale").fill("16");
  const expected = baked({ epsilon: 3, outline: "sharp", pixels_per_meter: 16 });
  await shows(page, "hash", expected.hash);
  assert.equal(await page.innerText("#contours"), String(expected.contours?.length));
  assert.equal(await page.innerText("#polygons"), String(expected.polygons?.length));
  assert.deepEqual(await downloaded(page), { name: "island.json", json: expected });
});

inEachBrowser("each kind of PNG gives the hash of the command that is shown", async (page) => {
  const soft = ["-size", "90x60", "-seed", "3", "plasma:", "-blur", "0x2", "-auto-level"];
  const alpha = [
    "(",
    "-size",
    "90x60",
    "radial-gradient:",
    ")",
    "-alpha",
    "off",
    "-compose",
    "CopyOpacity",
    "-composite",
  ];
  const grey = [...soft, "-colorspace", "Gray"];
  const kinds: [name: string, words: string[], solid: string, level?: string][] = [
    ["grey16.png", [...grey, "-depth", "16"], "auto", "30000.5"],
    ["it's $(half) clear.png", [...soft, ...alpha, "-depth", "8"], "bright", "90"],
    ["-alpha16.png", [...soft, ...alpha, "-depth", "16"], "auto"],
    ["greyalpha16.png", [...grey, ...alpha, "-depth", "16"], "dark"],
    ["colour16.png", [...soft, "-posterize", "2", "-define", "png:format=png48"], "key"],
    ["laced2.png", [...grey, "-depth", "2", "-interlace", "PNG"], "dark"],
    ["palette.png", [...soft, ...alpha, "-depth", "8", "-colors", "30"], "auto", "60"],
    ["keyed.png", [...grey, "-posterize", "4", "-depth", "8", "-transparent", "white"], "bright"],
  ];
  for (const [name, words, solid, level] of kinds) {
    await give(page, name, readFileSync(saved(name, execFileSync("convert", [...words, "png:-"]))));
    await shows(page, "source", name);
    await page.getByLabel("Solid is").selectOption(solid);
    if (level) await page.getByLabel("Level").fill(level);
    await shows(page, "command", level ?? "--level");
    assert.notEqual(await page.innerText("#contours"), "0", name);
    assert.equal(await hashOf(page), await hashOfCommand(page), name);
  }
});

inEachBrowser("the digging outlasts other options and another reading", async (page) => {
  await stopTime(page);
  const whole = await hashOf(page);
  await drag(page, [915, 280], [915, 390]);
  await nextFrames(page);
  await changesFrom(page, whole);
  await shows(page, "command-note", "before you dug");
  const { hash: dug } = (await downloaded(page)).json as Geometry;
  await page.getByLabel("Solid is").selectOption("dark");
  await changesFrom(page, dug);
  await page.getByLabel("Solid is").selectOption("auto");
  await shows(page, "hash", dug);
  await page.getByLabel("Blocky").check();
  await changesFrom(page, dug);
  await page.getByLabel("Smooth").check();
  await shows(page, "hash", dug);
  await page.click("#reset");
  await shows(page, "hash", whole);
});

inEachBrowser("a download holds the pieces, also after the options have changed", async (page) => {
  await stopTime(page);
  await drag(page, [80, 182], [150, 182]);
  await page.getByLabel("Sharp").check();
  await shows(page, "command", "sharp");
  const { polygons = [], pieces = [] } = (await downloaded(page)).json as Geometry & {
    pieces?: { polygons: Polygon[] }[];
  };
  const loose = areaOf(pieces.flatMap((piece) => piece.polygons));
  assert.ok(loose > 1000, `${loose} px² are loose`);
  const mostDug = 70 * 48 + Math.PI * 24 ** 2;
  near(
    areaOf(baked({ outline: "sharp" }).polygons ?? []) - areaOf(polygons) - loose,
    mostDug / 2,
    mostDug / 2,
  );
});

inEachBrowser("a crate falls into the shaft that is dug under it, and blasts leave marks", async (page) => {
  const whole = await hashOf(page);
  await page.getByLabel("Crate", { exact: true }).check();
  await drag(page, [915, 190]);
  await crateComesTo(page, await onScreen(page, [915, 220]));
  await page.getByLabel("Dig").check();
  await drag(page, [915, 235], [915, 390]);
  await crateComesTo(page, await onScreen(page, [915, 399]));
  await changesFrom(page, whole);
  await drag(page, [80, 182], [150, 182]);
  await page.getByLabel("Blast").check();
  await shows(page, "hint", "blast a crater");
  for (const place of [
    [330, 260],
    [560, 215],
    [650, 130],
    [640, 70],
    [740, 300],
  ] as Point[])
    await drag(page, place);
  await page.waitForTimeout(300);
  await stopTime(page);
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

inEachBrowser("a dropped picture is baked, and bad ones are explained", async (page) => {
  const ring = (x: number, y: number) => (Math.abs(Math.hypot(x - 60, y - 40) - 25) < 8 ? 0 : 255);
  const ink = toPng(drawn(120, 80, (x, y) => [ring(x, y), ring(x, y), ring(x, y), 255]));
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], "ring.png"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...ink],
  );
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
  for (const key of ["Enter", "Escape"]) {
    await give(page, "<b>.png", Buffer.alloc(0));
    await shows(page, "message", "<b>.png is empty");
    await page.getByLabel(key === "Enter" ? "Dismiss" : "Epsilon").press(key);
    await page.locator("#notice").waitFor({ state: "hidden" });
  }
  await give(page, "again.png", readFileSync(island));
  await shows(page, "hash", baked({}).hash);
  assert.equal(await page.innerText("#message"), "");
});

inEachBrowser("resizing keeps the zoom, and what is in the middle", async (page) => {
  await stopTime(page);
  const middle = async () => {
    await nextFrames(page);
    return page.evaluate(() => {
      const canvas = document.querySelector("canvas") as HTMLCanvasElement;
      const patch = canvas
        .getContext("2d")
        ?.getImageData(canvas.width / 2 - 80, canvas.height / 2 - 20, 160, 40);
      return [...(patch?.data ?? [])];
    });
  };
  const differences = (a: number[], b: number[]) =>
    a.filter((value, index) => Math.abs(value - (b[index] ?? 0)) > 24).length;
  const fitted = await middle();
  await page.mouse.move(...(await onScreen(page, [512, 420])));
  await page.mouse.wheel(0, -500);
  await page.waitForTimeout(300);
  const zoomed = await middle();
  assert.ok(differences(fitted, zoomed) > 1000);
  await page.setViewportSize({ width: 1000, height: 600 });
  assert.ok(differences(await middle(), zoomed) < 100);
});

inEachBrowser(
  "at 320 px nothing scrolls sideways, and the hint shows",
  async (page) => {
    await give(page, `${"long".repeat(30)}.png`, readFileSync(island));
    await shows(page, "source", "longlong");
    assert.deepEqual(await tooWide(page), []);
    await page.getByLabel("Ball").check();
    await shows(page, "hint", "drop a ball");
    await shoot(page, "narrow");
  },
  { viewport: { width: 320, height: 640 } },
);

test("on a phone a finger digs, and two only zoom", async (context) => {
  const page = await open(context, "Chromium", {
    viewport: { width: 320, height: 740 },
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
  for (const steps of [[[[420, 260]]], [[[560, 150]], [[620, 200]], [[760, 200]]]] as Point[][][]) {
    const before = await hashOf(page);
    await swipe(...steps);
    await changesFrom(page, before);
  }
  await page.waitForTimeout(1500);
  await stopTime(page);
  await page.waitForTimeout(500);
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
