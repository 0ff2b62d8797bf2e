// rank_functions.ts MODULE.wasm: names the functions so that in the order of their names, each lies near its likes.
// gzip looks back only 32 KB, so after wasm-opt has sorted them, the download is smaller by about a twentieth.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";

const [headerBytes, customSection, codeSection, functionNames] = [8, 0, 10, 1];
/** A snippet is this many bytes of code. One that more functions have is always within reach. */
const [snippetBytes, mostOwners] = [5, 400];
/** A likeness counts for 1/e as much after this many bytes. */
const fadingBytes = 40_000;
/** Under 1, so that small functions do not always win. */
const powerOfSize = 0.7;
const powerOfRarity = 1.15;

/** The number in LEB128 at a place, and the place after it. */
function numberAt(bytes: Buffer, start: number): [number, number] {
  let [number, place] = [0, start];
  do number += (bytes.readUInt8(place) & 0x7f) * 128 ** (place - start);
  while (bytes.readUInt8(place++) > 0x7f);
  return [number, place];
}

/** Bytes that follow their length, and the place after them. */
function sizedAt(bytes: Buffer, start: number): [Buffer, number] {
  const [size, first] = numberAt(bytes, start);
  return [bytes.subarray(first, first + size), first + size];
}

const leb = (number: number): number[] =>
  number > 0x7f ? [(number & 0x7f) | 0x80, ...leb(number >> 7)] : [number];
const sized = (bytes: number[]) => [...leb(bytes.length), ...bytes];
const text = (name: string) => sized([...Buffer.from(name)]);

function bodiesIn(module: Buffer): Buffer[] {
  let place = headerBytes;
  while (module.readUInt8(place) !== codeSection) place = sizedAt(module, place + 1)[1];
  const [code] = sizedAt(module, place + 1);
  const bodies: Buffer[] = [];
  for (let next = numberAt(code, 0)[1], body; next < code.length; bodies.push(body))
    [body, next] = sizedAt(code, next);
  return bodies;
}

interface Candidate {
  index: number;
  size: number;
  weight: number;
  /** For each of its snippets, all who have it. */
  sharers: Candidate[][];
  likeness: number;
}

function candidatesOf(bodies: Buffer[]): Candidate[] {
  const owners = new Map<string, Candidate[]>();
  return bodies.map((body, index) => {
    const candidate: Candidate = {
      index,
      size: body.length,
      weight: (body.length + snippetBytes) ** powerOfSize,
      sharers: [],
      likeness: 0,
    };
    const code = body.toString("latin1");
    for (let first = 0; first + snippetBytes <= code.length; ++first) {
      const snippet = code.slice(first, first + snippetBytes);
      const sharers = owners.get(snippet) ?? [];
      if (sharers.length === 0) owners.set(snippet, sharers);
      if (sharers.at(-1) === candidate) continue;
      sharers.push(candidate);
      candidate.sharers.push(sharers);
    }
    return candidate;
  });
}

/** Each next one is that which, for its size, has most rare snippets in common with those just before it. */
function inOrderOfLikeness(candidates: Candidate[]): Candidate[] {
  const left = new Set(candidates);
  const worth = ({ likeness, weight }: Candidate) => likeness / weight;
  return candidates.map(() => {
    const next = [...left].reduce((best, each) => (worth(each) > worth(best) ? each : best));
    left.delete(next);
    const fading = Math.exp(-next.size / fadingBytes);
    for (const each of left) each.likeness *= fading;
    for (const sharers of next.sharers) {
      if (sharers.length <= mostOwners)
        for (const each of sharers) each.likeness += sharers.length ** -powerOfRarity;
    }
    return next;
  });
}

const [, , path] = process.argv;
assert.ok(path, "Usage: rank_functions.ts MODULE.wasm");
const module = readFileSync(path);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(
  ({ kind }) => kind === "function",
);
const ranked = inOrderOfLikeness(candidatesOf(bodiesIn(module)));
const names = ranked
  .map(({ index }, rank) => ({ index, name: String(rank).padStart(String(ranked.length).length, "0") }))
  .sort((a, b) => a.index - b.index)
  .flatMap(({ index, name }) => [...leb(imported.length + index), ...text(`f${name}`)]);
const section = [...text("name"), functionNames, ...sized([...leb(ranked.length), ...names])];
appendFileSync(path, Uint8Array.from([customSection, ...sized(section)]));
