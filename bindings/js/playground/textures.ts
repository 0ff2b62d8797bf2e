// The pictures of the ground and the pieces, kept up to date from a scene's events.
import type { Debris, Picture, Rect, SceneEvent, World } from "isohull";
import { contextOf } from "./picture.ts";

export interface Skin {
  context: CanvasRenderingContext2D;
  debris: Debris;
}

function upload(context: CanvasRenderingContext2D, [x, y]: Rect, { data, width, height }: Picture): void {
  if (width > 0 && height > 0) context.putImageData(new ImageData(data, width, height), x, y);
}

export class Textures {
  readonly ground: CanvasRenderingContext2D;
  readonly pieces = new Map<number, Skin>();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    this.ground = contextOf(world.bounds[2], world.bounds[3]);
  }

  take(event: SceneEvent<unknown>): void {
    if (event.kind === "ground_changed") upload(this.ground, event.area, this.#world.readColours(event.area));
    if (!("debris" in event)) return;
    const { piece, debris } = event;
    if (event.kind === "piece_made" || event.kind === "piece_changed") {
      const known = this.pieces.get(event.piece);
      const context = known?.context ?? contextOf(debris.width, debris.height);
      const area: Rect = event.kind === "piece_changed" ? event.area : [0, 0, debris.width, debris.height];
      upload(context, area, debris.readColours(area));
      known?.debris.dispose();
      this.pieces.set(event.piece, { context, debris });
      return;
    }
    debris.dispose();
    if (piece === null) return;
    this.pieces.get(piece)?.debris.dispose();
    this.pieces.delete(piece);
  }

  dispose(): void {
    for (const { debris } of this.pieces.values()) debris.dispose();
  }
}
