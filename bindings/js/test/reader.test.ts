// World files in memory, and on a web host of the test's own.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { load, type Rect, type World } from "isohull";
import { launchBrowser, serve } from "./browser.ts";
import { commandLine, root, saved, scratch } from "./support.ts";

const isohull = await load();

function generated(name: string, options: object): Buffer {
  commandLine(["generate", "-o", join(scratch, name)], options);
  return readFileSync(join(scratch, name));
}

function groundIn(world: World, area: Rect): string {
  world.load(area);
  return world.stateHash(area) as string;
}

interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** Serves one file on the loopback. `send` may be replaced, to spoil the replies. */
async function hostOf(context: TestContext, file: Buffer) {
  const sendWhole = ({ status, headers, body }: Reply, response: ServerResponse) => {
    response.writeHead(status, { ...headers, "Content-Length": body.length }).end(body);
  };
  const host = { address: "", requests: 0, bytes: 0, send: sendWhole, sendWhole };
  const server = createServer((request, response) => {
    const [first = 0, last = 0] = (request.headers.range?.match(/\d+/g) ?? []).map(Number);
    const body = file.subarray(first, last + 1);
    const range = `bytes ${first}-${first + body.length - 1}/${file.length}`;
    host.requests += 1;
    host.bytes += body.length;
    host.send({ status: 206, headers: { "Content-Range": range, ETag: '"first"' }, body }, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  host.address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/world.ihw`;
  return host;
}

const landscape = { seed: 7, width: 4096, height: 2048 };
const small = generated("small.ihw", { seed: 7, size: "4096x2048" });
const view: Rect = [1500, 500, 1280, 720];
const expected = groundIn(isohull.generatedWorld(landscape), view);

test("the first view of a 65,536 px world takes at most 8 requests and 200 KB", async (context) => {
  const [width, height, surface] = [65_536, 4096, 1365];
  const host = await hostOf(context, generated("wide.ihw", { seed: 7, size: `${width}x${height}`, surface }));
  const original = isohull.generatedWorld({ seed: 7, width, height, surface });
  for (let x = 0; x + 1280 <= width; x += 2731) {
    const area: Rect = [x, surface - 360, 1280, 720];
    host.requests = host.bytes = 0;
    const reader = await isohull.openWorld(host.address);
    await reader.fetch(area);
    assert.equal(groundIn(reader.world(), area), groundIn(original, area));
    assert.ok(host.requests <= 8 && host.bytes <= 200_000, `${host.requests}, ${host.bytes} at ${x}`);
  }
});

test("the manual's example loads a view", async (context) => {
  const host = await hostOf(context, small);
  const [, code = ""] = /```js\n(.*?)```/s.exec(readFileSync(join(root, "docs/servers.md"), "utf8")) ?? [];
  const program = `import { load } from "${import.meta.resolve("isohull")}";
    const isohull = await load();
    ${code.replace("/worlds/first.ihw", host.address)}
    export const hash = world.stateHash(view);`;
  const { hash } = (await import(saved("manual.mjs", program))) as { hash: string };
  assert.equal(hash, expected);
});

test("fetches that overlap ask for nothing twice, until the reader forgets", async (context) => {
  const host = await hostOf(context, small);
  const reader = await isohull.openWorld(host.address);
  const world = reader.world();
  assert.throws(() => world.load(view), { code: "io", message: /world.ihw: .* not been fetched/ });
  const first = reader.fetch(view).then(() => host.requests);
  await reader.fetch(view);
  assert.equal(host.requests, await first);
  reader.forget();
  assert.throws(() => world.load(view), { code: "io" });
  await reader.fetch(view);
  reader.dispose();
  assert.equal(groundIn(world, view), expected);
});

const spoilers: [fault: string, spoil: (reply: Reply) => Partial<Reply>, message: RegExp][] = [
  ["a short reply", ({ body }) => ({ body: body.subarray(1) }), /the reply has \d+ bytes .* should have/],
  ["a failure", () => ({ status: 503 }), /the host answered 503/],
  ["a changed file", ({ headers }) => ({ headers: { ...headers, ETag: '"second"' } }), /file has changed/],
  ["a host that ignores ranges", () => ({ status: 200, headers: {}, body: small }), /ignores ranges/],
  ["a hidden Content-Range", () => ({ headers: {} }), /Access-Control-Expose-Headers/],
  [
    "another range",
    ({ headers }) => ({ headers: { ...headers, "Content-Range": `bytes 1-2/${small.length}` } }),
    /from byte 1, and should have/,
  ],
];

for (const [fault, spoil, message] of spoilers) {
  test(`${fault} is refused, and leaves no ground behind`, async (context) => {
    const host = await hostOf(context, small);
    const reader = await isohull.openWorld(host.address);
    const world = reader.world();
    host.send = (reply, response) => host.sendWhole({ ...reply, ...spoil(reply) }, response);
    await assert.rejects(reader.fetch(view), { code: "io", message });
    assert.throws(() => world.load(view), { code: "io" });
    host.send = host.sendWhole;
    await reader.fetch(view);
    assert.equal(groundIn(world, view), expected);
  });
}

test("a connection that breaks, and bytes that are wrong, are refused", async (context) => {
  const host = await hostOf(context, small);
  const reader = await isohull.openWorld(host.address);
  host.send = ({ status, headers, body }, response) => {
    response.writeHead(status, { ...headers, "Content-Length": body.length });
    response.write(body.subarray(0, 10), () => response.destroy());
  };
  await assert.rejects(reader.fetch(view), { code: "io", message: /world.ihw: / });
  host.send = (reply, response) =>
    host.sendWhole({ ...reply, body: Buffer.alloc(reply.body.length, 1) }, response);
  await assert.rejects(reader.fetch(view), { code: "corrupt" });
  await assert.rejects(isohull.openWorld(host.address), { code: "corrupt", message: /not an isohull world/ });
});

test("a world's bytes are a file that the command line reads, and a source of your own", async () => {
  const world = isohull.worldFromBytes(small);
  assert.equal(groundIn(world, view), expected);
  world.edit({ op: "fill", shape: "circle", x: 2000, y: 800, radius: 200 });
  const bytes = world.toBytes();
  assert.ok(bytes.length < 3 * small.length, `${bytes.length} bytes, from ${small.length}`);
  const summary = commandLine(["inspect", saved("edited.ihw", bytes)]) as { state_hash: string };
  assert.equal(summary.state_hash, groundIn(world, world.bounds));

  const read = (offset: number, size: number) =>
    Promise.resolve({ offset, bytes: bytes.subarray(offset, offset + size), file_size: bytes.length });
  const reader = await isohull.openWorld({ name: "pack", read });
  await reader.fetch(view);
  assert.equal(groundIn(reader.world(), view), world.stateHash(view));
  assert.throws(() => isohull.worldFromBytes(bytes.subarray(0, -1)), {
    code: "corrupt",
    message: /truncated/,
  });
});

test("tiles that take several blocks of zstd are read and written", () => {
  const world = isohull.worldFromBytes(generated("large.ihw", { seed: 7, size: "4096x2048", tile: 1024 }));
  const again = isohull.worldFromBytes(world.toBytes());
  const original = isohull.generatedWorld(landscape, { tile: 1024 });
  for (const each of [world, again]) assert.equal(groundIn(each, view), groundIn(original, view));
});

test("a browser reads a world from another origin, which exposes two headers", async (context) => {
  const host = await hostOf(context, small);
  const shared = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Content-Range, ETag",
  };
  host.send = (reply, response) =>
    host.sendWhole({ ...reply, headers: { ...reply.headers, ...shared } }, response);
  const folder = await serve(context, join(root, "bindings/js/dist"));
  await using browser = await launchBrowser("Chromium");
  const tab = await browser.newPage();
  await tab.goto(`${folder}index.js`);
  const ground = await tab.evaluate(`(async () => {
    const isohull = await (await import("./index.js")).load();
    const reader = await isohull.openWorld(${JSON.stringify(host.address)});
    const [world, view] = [reader.world(), ${JSON.stringify(view)}];
    await reader.fetch(view);
    world.load(view);
    return world.stateHash(view);
  })()`);
  assert.equal(ground, expected);
});
