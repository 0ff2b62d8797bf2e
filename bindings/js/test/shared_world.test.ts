// examples/shared_world, with its real server. It leaves its screenshots in build/web/screenshots.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { openPage, shoot, shows, tooWide } from "./pages.ts";
import { commandLine, root, scratch } from "./support.ts";

const python = process.env.SERVER_PYTHON ?? "python3";
const env = { PYTHONPATH: join(root, "build/web/example/python") };

async function startServer(context: TestContext, folder: string, ...flags: string[]) {
  const places = ["--page", join(root, "build/web/example/page"), "--folder", folder, "--port=0"];
  const server = spawn(python, ["-B", join(root, "examples/shared_world/server.py"), ...places, ...flags], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  context.after(() => server.kill("SIGKILL"));
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const says = async (pattern: RegExp): Promise<string> => {
    const line = await lines.next();
    assert.ok(!line.done, `the server ended before it said ${String(pattern)}`);
    return pattern.exec(line.value)?.[0] ?? says(pattern);
  };
  const stop = (signal: NodeJS.Signals) => (server.kill(signal), once(server, "exit"));
  return { address: await says(/http:\/\/127\.0\.0\.1:\d+\//), says, stop };
}

const newFolder = () => mkdtempSync(join(scratch, "shared-"));

const connect = (address: string, origin = address.slice(0, -1)) =>
  new WebSocket(`${address}socket`, { headers: { origin } } as unknown as string[]);
const ending = async (socket: WebSocket) => ((await once(socket, "close")) as [CloseEvent])[0];

async function welcomed(address: string) {
  const socket = connect(address);
  const [{ data }] = (await once(socket, "message")) as [MessageEvent<string>];
  return { socket, number: (JSON.parse(data) as { welcome: { number: number } }).welcome.number };
}

/** Once all in view has arrived, and is no longer `before`. */
async function hashInView(page: Page, before = "none"): Promise<string> {
  const pattern = new RegExp(`(?!${before})[0-9a-f]{16}`);
  await shows(page, "place", pattern);
  return pattern.exec(await page.innerText("#place"))?.[0] as string;
}

/** How opaque the picture is at a place of the world, which must be in view. */
const alphaAt = (page: Page, place: readonly [number, number]) =>
  page.locator("canvas").evaluate((canvas: HTMLCanvasElement, [x, y]) => {
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    const shown = pen.getTransform().transformPoint({ x, y });
    return pen.getImageData(shown.x, shown.y, 1, 1).data[3];
  }, place);

async function flyUntil(page: Page, key: string, place: RegExp): Promise<void> {
  await page.keyboard.down(key);
  await shows(page, "place", place);
  await page.keyboard.up(key);
}

test("players stream the ground, see each other's craters, and find them again after a crash", async (context) => {
  const folder = newFolder();
  const server = await startServer(context, folder, "--save-every=0.2", "--back-up-every=0.2");
  const digger = await openPage(context, "Chromium", server.address);
  const untouched = await hashInView(digger);
  const watcher = await openPage(context, "Firefox", server.address);
  await shows(digger, "status", "You are player 1. Players here: 2.");
  assert.equal(await hashInView(watcher), untouched);

  const [crater, click] = [[16384, 340], { position: { x: 480, y: 510 } }] as const;
  assert.equal(await alphaAt(watcher, crater), 255);
  await digger.click("canvas", click);
  const dug = await hashInView(digger, untouched);
  assert.equal(await hashInView(watcher, untouched), dug);
  assert.equal(await alphaAt(watcher, crater), 0);
  const backup = (await server.says(/(?<=Backed up to ).*/)).trim();
  assert.ok((commandLine(["inspect", backup]) as { tiles: number }).tiles > 0);
  await shoot(watcher, "shared-world");

  await server.stop("SIGKILL");
  await shows(watcher, "status", "Disconnected");
  const again = await startServer(context, folder, "--save-every=1000");
  const returner = await openPage(context, "Chromium", again.address);
  assert.equal(await hashInView(returner), dug);
  await returner.click("canvas", { position: { x: 400, y: 510 } });
  const dugTwice = await hashInView(returner, dug);
  assert.deepEqual(await again.stop("SIGINT"), [0, null]);
  const last = await startServer(context, folder);
  const narrow = await openPage(context, "Chromium", last.address, { viewport: { width: 320, height: 480 } });
  assert.equal(await hashInView(narrow), dugTwice);
  assert.deepEqual(await tooWide(narrow), []);
  assert.equal(readdirSync(folder).length, 2);
});

test("regions arrive as a player moves, and a crater reaches ground that it has left", async (context) => {
  const { address } = await startServer(context, newFolder());
  const [traveller, digger] = [
    await openPage(context, "Chromium", address),
    await openPage(context, "Chromium", address),
  ];
  const untouched = await hashInView(digger);
  await flyUntil(traveller, "ArrowRight", /^At 1[89]\d{3},/);
  await hashInView(traveller);
  await shoot(traveller, "shared-world-far");
  await digger.click("canvas", { position: { x: 480, y: 510 } });
  await hashInView(digger, untouched);
  await flyUntil(traveller, "ArrowLeft", /^At 16[0-6]\d\d,/);
  assert.deepEqual(
    [await alphaAt(traveller, [16384, 340]), await alphaAt(traveller, [16424, 340])],
    [0, 255],
  );
});

test("the server refuses what breaks its rules, and other sites' pages", async (context) => {
  const { address } = await startServer(context, newFolder());
  for (const [request, code, reason] of [
    ["dig 100 100", 1008, "a player may dig at most 320 px away"],
    ["move 17000 200", 1008, "a player may move at most 256 px away"],
    ["move 16384 9999", 1008, "that place is outside the world"],
    ["dig NaN -1", 1008, "a request is the text 'move X Y' or 'dig X Y'"],
    [Buffer.from("dig 16384 200"), 1008, "a request is the text 'move X Y' or 'dig X Y'"],
    ["x".repeat(1000), 1009, ""],
  ] as const) {
    const socket = connect(address);
    await once(socket, "open");
    socket.send(request);
    const closed = await ending(socket);
    assert.deepEqual([closed.code, closed.reason], [code, reason]);
  }
  await assert.doesNotReject(once(connect(address, "http://another.example"), "error"));

  const player = connect(address);
  for await (const [{ data }] of on(player, "message") as AsyncIterable<[MessageEvent]>) {
    if (!String(data).includes("players")) continue;
    assert.deepEqual(JSON.parse(data as string), { players: { 1: [16384, 100] } });
    break;
  }
  player.close();
});

test("the server takes 16 players, and gives a place that is left to the next", async (context) => {
  const { address } = await startServer(context, newFolder());
  const leaver = await welcomed(address);
  for (let number = 2; number <= 16; ++number) assert.equal((await welcomed(address)).number, number);
  const refused = await ending(connect(address));
  assert.deepEqual([refused.code, refused.reason], [1008, "the server is full, with 16 players"]);
  leaver.socket.close();
  await ending(leaver.socket);
  assert.equal((await welcomed(address)).number, 1);
});

test("the server drops a player who falls behind", () => {
  execFileSync(python, ["-B", join(root, "tests/shared_world_test.py")], { env, stdio: "pipe" });
});

test("the server keeps its five newest backups, and every other file", async (context) => {
  const folder = newFolder();
  const earlier = [1, 2, 3, 4, 5, 6].map((day) => `backup-2020010${day}T000000Z.ihw`);
  for (const name of [...earlier, "mine.ihw"]) writeFileSync(join(folder, name), "");
  const server = await startServer(context, folder, "--save-every=0.05", "--back-up-every=0.05");
  (await welcomed(server.address)).socket.send("dig 16384 340");
  const newest = basename((await server.says(/(?<=Backed up to ).*/)).trim());
  const kept = readdirSync(folder).filter((name) => !name.startsWith("world."));
  assert.deepEqual(kept.sort(), [...earlier.slice(2), newest, "mine.ihw"]);
});
