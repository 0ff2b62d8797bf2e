// The cases of tests/portable. This file runs in Node and in the browser.
import type { Edit, Isohull } from "isohull";

export function computePins(isohull: Isohull, { samples, edits }: { samples: number[]; edits: string[] }) {
  const field = { data: Uint8Array.from(samples), width: 301, height: 203 };
  const pixels_per_meter = 32;

  const replayed = isohull.world(field, { tile: 64, pixels_per_meter });
  for (const line of edits) {
    replayed.edit(JSON.parse(line) as Edit);
    replayed.commit();
  }
  const generated = isohull.generatedWorld({ seed: 7, width: 4096, height: 2048 }, { pixels_per_meter });
  generated.load([1024, 384, 768, 640]);
  generated.commit();

  return {
    whole: isohull.bake(field, { emit: ["contours", "hulls", "polygons", "chains"], pixels_per_meter }).hash,
    per_tile: isohull.bake(field, { per_tile: true, tile: 64, pixels_per_meter }).hash,
    styled: isohull.bake(field, { outline: "sharp", emit: ["contours", "polygons", "triangles"] }).hash,
    replay: replayed.geometry().hash,
    generated: generated.geometry().hash,
  };
}
