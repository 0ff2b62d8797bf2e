// An endless world's picture, as squares that are drawn when they come into view, a few in each frame.
import type { Point, Rect, World } from "isohull";
import { contextOf } from "../picture.ts";

export interface Chunk {
  area: Rect;
  /** It has fewer pixels than the area if it was drawn for a distant view. */
  picture: HTMLCanvasElement;
  outlines: Path2D | undefined;
  isCurrent: boolean;
}

export interface View {
  area: Rect;
  /** The screen's pixels for each px of the world. */
  detail: number;
  hasOutlines: boolean;
}

const side = 512;
/** Neighbours share the tiles at their edges, so the samples of the latest chunks stay loaded. */
const mostLoaded = 48;
/** An edit moves outlines a little beyond the samples that it changes. */
const reachOfEdits = 16;

function intersection([x, y, width, height]: Rect, other: Rect): Rect {
  const [left, top] = [Math.max(x, other[0]), Math.max(y, other[1])];
  const [right, bottom] = [
    Math.min(x + width, other[0] + other[2]),
    Math.min(y + height, other[1] + other[3]),
  ];
  return [left, top, right - left, bottom - top];
}

const isEmpty = ([, , width, height]: Rect) => width <= 0 || height <= 0;
const centreOf = ([x, y, width, height]: Rect): Point => [x + width / 2, y + height / 2];
const grown = ([x, y, width, height]: Rect, by: number): Rect => [
  x - by,
  y - by,
  width + 2 * by,
  height + 2 * by,
];

/** Those nearest the middle come first. */
function squaresIn(area: Rect): Rect[] {
  const [x, y, width, height] = area;
  const squares: Rect[] = [];
  for (let row = Math.floor(y / side); row * side < y + height; ++row) {
    for (let column = Math.floor(x / side); column * side < x + width; ++column)
      squares.push([column * side, row * side, side, side]);
  }
  const [middleX, middleY] = centreOf(area);
  const distance = (square: Rect) => Math.hypot(centreOf(square)[0] - middleX, centreOf(square)[1] - middleY);
  return squares.sort((a, b) => distance(a) - distance(b));
}

export class Chunks {
  #world: World | undefined;
  readonly #chunks = new Map<string, Chunk>();
  readonly #whole = contextOf(side, side);
  #loaded: Rect[] = [];

  get all(): Iterable<Chunk> {
    return this.#chunks.values();
  }

  /** It owns the world. The old one's pictures stay until they are replaced, so that typing does not flicker. */
  show(world: World): void {
    this.#world?.dispose();
    this.#world = world;
    this.#loaded = [];
    for (const chunk of this.all) chunk.isCurrent = false;
  }

  dig([x, y]: Point, [x2, y2]: Point, radius: number): void {
    if (!this.#world) return;
    const { changed } = this.#world.edit({ op: "carve", shape: "capsule", x, y, x2, y2, radius });
    if (isEmpty(changed)) return;
    for (const chunk of this.all) {
      if (!isEmpty(intersection(chunk.area, grown(changed, reachOfEdits)))) chunk.isCurrent = false;
    }
  }

  /** The name of the material there, or "air". It is empty beyond the world. */
  describe([x, y]: Point): string {
    const area: Rect = [Math.floor(x), Math.floor(y), 1, 1];
    if (!this.#world || isEmpty(intersection(area, this.#world.bounds))) return "";
    this.#load(this.#world, area);
    const ground = this.#world.groundAt([x, y]);
    if (!ground?.solid) return "air";
    return this.#world.materials.find(({ id }) => id === ground.material)?.name ?? "";
  }

  /** Draws what the view lacks, until a time of `performance.now`. Returns whether it lacks nothing any more. */
  catchUp(view: View, deadline: number): boolean {
    const world = this.#world;
    if (!world) return true;
    for (const [key, { area }] of this.#chunks) {
      if (isEmpty(intersection(area, grown(view.area, side)))) this.#chunks.delete(key);
    }
    const pixels = Math.min(2 ** Math.ceil(Math.log2(side * view.detail)), side);
    for (const area of squaresIn(intersection(view.area, world.bounds))) {
      const chunk = this.#chunks.get(String(area));
      if (chunk?.isCurrent && chunk.picture.width >= pixels && (chunk.outlines || !view.hasOutlines))
        continue;
      this.#load(world, area);
      const outlines = view.hasOutlines ? outlinesOf(world, area) : undefined;
      this.#chunks.set(String(area), {
        area,
        picture: this.#draw(world, area, pixels),
        outlines,
        isCurrent: true,
      });
      if (performance.now() > deadline) return false;
    }
    return true;
  }

  #load(world: World, area: Rect): void {
    this.#loaded = [...this.#loaded, area].slice(-mostLoaded);
    world.unloadExcept(this.#loaded);
    world.load(area);
  }

  #draw(world: World, area: Rect, pixels: number): HTMLCanvasElement {
    this.#whole.putImageData(new ImageData(world.readColours(area).data, side), 0, 0);
    const context = contextOf(pixels, pixels);
    context.imageSmoothingQuality = "high";
    context.drawImage(this.#whole.canvas, 0, 0, pixels, pixels);
    return context.canvas;
  }
}

/** From the area's corner, because a canvas has too few digits for places millions of px away. */
function outlinesOf(world: World, area: Rect): Path2D {
  world.commit();
  const path = new Path2D();
  for (const { points, loop } of world.shapesIn(area).chains) {
    points.forEach(([x, y], index) => path[index === 0 ? "moveTo" : "lineTo"](x - area[0], y - area[1]));
    if (loop) path.closePath();
  }
  return path;
}
