// The playground's second view. It leaves its screenshots in build/web/screenshots.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Point } from "isohull";
import type { BrowserContextOptions, Page } from "playwright-core";
import { browserNames } from "./browser.ts";
import { downloaded, openPlayground, shoot, shows, tooWide } from "./pages.ts";
import { drawn, root, toPng } from "./support.ts";

const [air, red, green] = ["0,0,0,0", "255,0,0,255", "0,255,0,255"];
const flat = (colour: string, more = "") =>
  `{\n"ground": "y - 300",\n"materials": [{"name": "<b>rock</b>", "colour": "${colour}"}]${more}\n}`;

const isDrawn = (page: Page) => page.locator("#stage[aria-busy=false]").waitFor();
const give = (page: Page, name: string, content: string | Buffer) =>
  page.setInputFiles("#file", { name, mimeType: "", buffer: Buffer.from(content) });

/** The place is given as shares of the canvas's size. */
async function colourAt(page: Page, place: Point): Promise<string> {
  await isDrawn(page);
  return page.locator("#stage").evaluate(({ width, height, ownerDocument }: HTMLCanvasElement, [x, y]) => {
    const pen = ownerDocument.querySelector("canvas")?.getContext("2d");
    return String(pen?.getImageData(x * width, y * height, 1, 1).data);
  }, place);
}

async function onScreen(page: Page, [x, y]: Point): Promise<Point> {
  const box = await page.locator("#stage").boundingBox();
  assert.ok(box);
  return [box.x + x * box.width, box.y + y * box.height];
}

async function drag(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  await page.mouse.up();
}

function inEachBrowser(
  what: string,
  check: (page: Page) => Promise<void>,
  options?: BrowserContextOptions,
): void {
  for (const name of browserNames) {
    test(`${what}, in ${name}`, async (context) => {
      const page = await openPlayground(context, name, "recipe.html", options);
      await shows(page, "materials", "grass");
      await check(page);
    });
  }
}

inEachBrowser("each bundled recipe shows, and a draft outlasts a reload", async (page) => {
  for (const name of ["island", "asteroids", "overworld"]) {
    await page.selectOption("#name", `${name}.json`);
    const text = readFileSync(join(root, `assets/recipes/${name}.json`), "utf8");
    assert.equal(await page.inputValue("#text"), text);
    const { materials } = JSON.parse(text) as { materials: { name: string }[] };
    assert.deepEqual(
      await page.locator("#materials li").allInnerTexts(),
      materials.map((each) => each.name),
    );
    await isDrawn(page);
    await shoot(page, `recipe-${name}`);
  }
  await page.fill("#text", flat("#ff0000"));
  await page.reload();
  await shows(page, "materials", "<b>rock</b>");
  assert.deepEqual(await downloaded(page), {
    name: "overworld.json",
    json: JSON.parse(flat("#ff0000")) as unknown,
  });
  await page.click("#revert");
  await shows(page, "materials", "grass");
});

inEachBrowser("the world follows the typing, and a mistake is named and found", async (page) => {
  await page.fill("#text", flat("#ff0000"));
  assert.deepEqual([await colourAt(page, [0.5, 0.1]), await colourAt(page, [0.5, 0.9])], [air, red]);
  await page.fill("#text", flat("#00ff00"));
  assert.equal(await colourAt(page, [0.5, 0.9]), green);

  await page.fill(
    "#text",
    flat("#ff0000", ',\n"define": {"hills": {"type": "nois", "size": 9}}').replace("300", "hills"),
  );
  await shows(page, "mistake", /^define\.hills.*did you mean "noise"/);
  assert.equal(await colourAt(page, [0.5, 0.9]), green);
  await page.getByRole("button", { name: "Line 4" }).click();
  await shoot(page, "recipe-mistake");
  const selected = (text: HTMLTextAreaElement) => text.value.slice(text.selectionStart, text.selectionEnd);
  assert.match(await page.locator("#text").evaluate(selected), /^(\{"type": )?"nois"/);

  for (const [text, message] of [
    ['{"ground": 1\n"define": {}}', "This is not JSON: comma expected"],
    ["", "This is not JSON: value expected"],
    ['{"ground": 1, "ground": 2}', 'the key "ground" comes twice'],
  ] as const) {
    await page.fill("#text", text);
    await shows(page, "mistake", message);
  }
  await page.fill("#text", flat("#ff0000"));
  assert.equal(await page.innerText("#mistake"), "");
  await page.fill("#seed", "-1");
  await shows(page, "mistake", "The seed must be");
});

inEachBrowser("the pointer and the keyboard move, zoom and dig", async (page) => {
  await page.fill("#text", flat("#ff0000"));
  await drag(page, [0.5, 0.9], [0.5, 0.3]);
  assert.equal(await colourAt(page, [0.5, 0.1]), red);
  await page.getByLabel("Dig", { exact: true }).check();
  await drag(page, [0.2, 0.7], [0.8, 0.7]);
  assert.deepEqual([await colourAt(page, [0.5, 0.7]), await colourAt(page, [0.5, 0.8])], [air, red]);

  await page.focus("#stage");
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Home", "Space");
  await shows(page, "hint", /^102\d, 5\d\d air$/);
  await press("+", "+", "ArrowRight", "ArrowRight", "ArrowRight");
  await shows(page, "hint", /^11\d\d, 5\d\d <b>rock/);
  await press(...Array<string>(10).fill("Shift+ArrowLeft"));
  await shows(page, "hint", /^-\d{4}, /);
  assert.equal(await colourAt(page, [0.1, 0.9]), red);
  await press("Home");
  assert.equal(await colourAt(page, [0.5, 0.5]), air, "the crater is there after a journey");
  await page.click("#revert");
  await page.check("#outlines");
  await page.click("#zoom-in");
  await drag(page, [0.3, 0.4], [0.6, 0.7]);
  await isDrawn(page);
  await shoot(page, "recipe-dug");
});

inEachBrowser("a recipe and its picture open from files", async (page) => {
  const structures = ',"structures": [{"picture": "art/pit.png", "spacing": 16, "on": "ground"}]';
  await give(page, "island.json", flat("#ff0000", structures));
  await shows(page, "mistake", 'structures[0].picture: pictures has no "art/pit.png"');
  assert.equal(await page.inputValue("#name"), "island-2.json");
  await give(page, "pit.png", toPng(drawn(2, 2, () => [255, 0, 0, 255])));
  await shows(page, "materials", "<b>rock</b>");
  assert.equal(await page.innerText("#mistake"), "");
});

inEachBrowser(
  "at 320 px the editor and the world show, and nothing scrolls sideways",
  async (page) => {
    await isDrawn(page);
    await shoot(page, "recipe-narrow");
    await page.fill("#text", `{"ground": "${"long".repeat(30)}"}`);
    await shows(page, "mistake", "longlong");
    assert.deepEqual(await tooWide(page), []);
    await shoot(page, "recipe-narrow-mistake");
    await page.getByRole("link", { name: "Image" }).click();
    await shows(page, "source", "island.png");
  },
  { viewport: { width: 320, height: 640 } },
);
