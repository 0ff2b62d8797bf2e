// From samples to simplified outlines: this package, the native program on one thread, and d3-contour with simplify-js.
// Each bakes a map several times running, and its best round counts. Decoding the PNG is not timed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { contours } from "d3-contour";
import { type ByteImage, load } from "isohull";
import simplify from "simplify-js";
import { program, readPng, root } from "../test/support.ts";

const [rounds, repeats] = [3, 10];
const isohull = await load();

const best = (measure: () => number) => Math.min(...Array.from({ length: rounds }, measure));

function milliseconds(count: number, work: () => unknown): number {
  const start = performance.now();
  for (let repeat = 0; repeat < count; ++repeat) work();
  return (performance.now() - start) / count;
}

function native(path: string, hash: string): number {
  const words = ["bake", path, "--threads=1", `--repeat=${2 * repeats}`];
  const summary = spawnSync(program, words, { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] }).stderr;
  assert.ok(summary.includes(hash), summary);
  return Number(/bake ([\d.]+) ms/.exec(summary)?.[1]);
}

function d3WithSimplify({ data, width, height }: ByteImage) {
  const tracer = contours().size([width, height]);
  const rings = tracer.contour(data as unknown as number[], 127.5).coordinates.flat();
  return rings.map((ring) =>
    simplify(
      ring.map(([x = 0, y = 0]) => ({ x, y })),
      1,
    ),
  );
}

const given = process.argv.slice(2);
const paths =
  given.length > 0 ? given : readdirSync(join(root, "maps")).map((name) => join(root, "maps", name));
const totals = new Map<string, number>();
let pixels = 0;
for (const path of paths) {
  const rgba = readPng(path);
  const samples = isohull.takeChannel(rgba);
  const { hash } = isohull.bake(samples);
  const routes: Record<string, () => number> = {
    package: () => milliseconds(repeats, () => isohull.bake(samples)),
    "package, from RGBA": () => milliseconds(repeats, () => isohull.bake(rgba)),
    native: () => native(path, hash),
    "d3-contour with simplify-js": () => milliseconds(1, () => d3WithSimplify(samples)),
  };
  for (const [route, measure] of Object.entries(routes))
    totals.set(route, (totals.get(route) ?? 0) + best(measure));
  pixels += samples.data.length;
}

console.log(
  `| ${paths.length} maps, ${(pixels / 1e6).toFixed(0)} Mpx, Node ${process.versions.node} | ms | against the package |\n|---|---|---|`,
);
for (const [route, total] of totals)
  console.log(
    `| ${route} | ${total.toFixed(1)} | ${(total / (totals.get("package") as number)).toFixed(2)} |`,
  );
