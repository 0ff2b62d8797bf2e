// The packed file, as a user's project gets it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { browserNames, launchBrowser, serve } from "./browser.ts";
import { readPins, root, saved, scratch } from "./support.ts";

const tools = join(root, "bindings/js/node_modules");
const out = join(root, "build/web");
const packed = join(out, readdirSync(out).find((name) => name.endsWith(".tgz")) as string);
const run = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: scratch, encoding: "utf8" });

saved("package.json", '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--loglevel=error", packed);
for (const peer of ["planck", "@dimforge"])
  symlinkSync(join(tools, peer), join(scratch, "node_modules", peer));

/** Each block of JavaScript is a whole program. A block of text straight after it is what it prints. */
const examples = ["README.md", "docs/javascript.md", "bindings/js/README.md"].flatMap((page) =>
  [...readFileSync(join(root, page), "utf8").matchAll(/```js\n(.*?)```(?:\s*```text\n(.*?)```)?/gs)].map(
    ([, code = "", output], index) => ({
      name: `${page.replaceAll("/", "-")}-${index + 1}.js`,
      code,
      output,
    }),
  ),
);

test("it is under 450 KB", () =>
  assert.ok(statSync(packed).size < 450_000, `${statSync(packed).size} bytes`));

test("it has the licences of all that is in it", () => {
  const read = (name: string) => readFileSync(join(scratch, "node_modules/isohull", name), "utf8");
  assert.match(read("LICENSE"), /^MIT License/);
  for (const library of ["xsimd", "xxhash", "libboost", "fzstd", "Emscripten's musl", "Emscripten's libcxx"])
    assert.match(read("THIRD-PARTY-NOTICES.txt"), new RegExp(`^${library}`, "m"));
});

for (const { name, code, output } of examples) {
  test(`the example ${name}`, () => {
    for (const node of [process.execPath, process.env.SYSTEM_NODE]) {
      if (!node) continue;
      const printed = run(node, saved(name, code));
      if (output !== undefined) assert.equal(printed, output);
    }
  });
}

test("its types take the examples, and refuse mistakes", () => {
  const mistakes = `import { load } from "isohull";
    const isohull = await load();
    const image = { data: new Uint8Array(), width: 0, height: 0 };
    isohull.bake(image, { emit: ["hulls", "chains"] }).contours.length;
    isohull.bake(image, { per_tile: true }).polygons.length;
    // @ts-expect-error
    isohull.bake(image).polygons.length;
    // @ts-expect-error
    isohull.bake(image, { epsilon: 1, pixelsPerMeter: 32 });
    // @ts-expect-error
    isohull.world(image).edit({ op: "carve", shape: "circle", x: 1, y: 1 });
    // @ts-expect-error
    isohull.world(image).restore(isohull.world(image));`;
  const files = [saved("mistakes.ts", mistakes), ...examples.map(({ name, code }) => saved(name, code))];
  const flags = "--strict --allowJs --checkJs --noEmit --module nodenext --target es2022".split(" ");
  run(join(tools, ".bin/tsc"), ...flags, ...files);
});

test("a page that Vite has bundled gives the pins in each browser, on the page and in a worker", async (context) => {
  const { hashes, ...cases } = readPins();
  const page = join(scratch, "page");
  mkdirSync(page);
  cpSync(new URL("pins.ts", import.meta.url), join(page, "pins.ts"));
  const compute = `import { load } from "isohull";
    import { computePins } from "./pins.ts";
    const pins = load().then((isohull) => computePins(isohull, ${JSON.stringify(cases)}));`;
  saved("page/worker.js", `${compute} pins.then(postMessage);`);
  saved(
    "page/index.html",
    `<script type="module">${compute}
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    window.results = Promise.all([pins, new Promise((done) => (worker.onmessage = ({ data }) => done(data)))]);
    </script>`,
  );
  await build({ root: page, configFile: false, logLevel: "warn" });

  const address = await serve(context, join(page, "dist"));
  for (const name of browserNames) {
    await using browser = await launchBrowser(name);
    const tab = await browser.newPage();
    await tab.goto(address);
    assert.deepEqual(await tab.evaluate("window.results"), [hashes, hashes], name);
    assert.equal(await tab.evaluate("crossOriginIsolated"), false);
  }
});
