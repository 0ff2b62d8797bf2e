import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ByteImage, Point } from "isohull";
import { PNG } from "pngjs";

export const root = fileURLToPath(new URL("../../../", import.meta.url));
export const program = process.env.ISOHULL_PROGRAM ?? join(root, "build/release/isohull");
export const island = join(root, "assets/island.png");

export const scratch = mkdtempSync(join(tmpdir(), "isohull-js-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function saved(name: string, content: string | Uint8Array): string {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

export function readPng(path: string): ByteImage {
  return PNG.sync.read(readFileSync(path));
}

/** Of RGBA. */
export function toPng({ data, width, height }: ByteImage): Buffer {
  return PNG.sync.write(Object.assign(new PNG({ width, height }), { data: Buffer.from(data) }));
}

export function drawn(
  width: number,
  height: number,
  pixel: (x: number, y: number) => number | number[],
): ByteImage {
  const values = Array.from({ length: width * height }, (_, index) =>
    pixel(index % width, Math.floor(index / width)),
  );
  return { data: Uint8Array.from(values.flat()), width, height };
}

/** The JSON that the command line prints. Options become its flags. */
export function commandLine(words: string[], options: object = {}): unknown {
  const flags = Object.entries(options).map(
    ([key, value]) => `--${key.replaceAll("_", "-")}${value === true ? "" : `=${String(value)}`}`,
  );
  const output = execFileSync(program, [...words, ...flags], {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 30,
  });
  return output ? JSON.parse(output) : null;
}

export function areaOf(shapes: { points: Point[] }[]): number {
  const twice = ({ points }: { points: Point[] }) =>
    points.reduce((sum, [x, y], index) => {
      const [nextX, nextY] = points[(index + 1) % points.length] as Point;
      return sum + x * nextY - y * nextX;
    }, 0);
  return shapes.reduce((sum, shape) => sum + twice(shape) / 2, 0);
}

/** The cases of tests/portable, and the hashes that they must give. */
export function readPins() {
  const read = (name: string) => readFileSync(join(root, "tests/portable", name));
  const lines = (name: string) =>
    read(name)
      .toString()
      .split("\n")
      .filter((line) => /^[^#]/.test(line));
  return {
    samples: [...read("field.pgm").subarray(-301 * 203)],
    edits: lines("edits.jsonl"),
    hashes: Object.fromEntries(lines("pins.txt").map((line) => line.split(" ") as [string, string])),
  };
}

export function near(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

/** Seeded numbers from 0 to under 1, by Park and Miller's generator. */
export function randomOf(seed: number): () => number {
  const [multiplier, modulus] = [48_271, 2 ** 31 - 1];
  let state = ((seed + 1) * multiplier ** 2) % modulus;
  return () => (state = (state * multiplier) % modulus) / modulus;
}
