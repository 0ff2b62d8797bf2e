// The part of the server's world that this player has been sent, and its picture.
import type { Point, Rect, World } from "isohull";

const bytesPerPixel = 4;

export class Ground {
  readonly world: World;
  /** The red, green and blue of each material. */
  readonly #colours: number[][];
  /** Of the tiles in view, by their corners. */
  #pictures = new Map<string, OffscreenCanvas>();

  constructor(world: World, colours: string[]) {
    this.world = world;
    this.#colours = colours.map((colour) => (colour.match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16)));
  }

  /** Keeps shapes for the view alone. Ground that is left behind stays in memory, and still takes edits. */
  update(view: Rect): void {
    this.world.unloadExcept([view]);
    this.world.load(view);
    for (const changed of this.world.commit().redraw) {
      for (const corner of this.#tilesIn(changed)) this.#pictures.delete(String(corner));
    }
  }

  /** Where a circle ends up after a step that is shorter than its radius. It waits for ground to arrive. */
  step(from: Point, [x, y]: Point, radius: number): Point {
    const [, , width, height] = this.world.bounds;
    const hit = this.world.nearestSurface([x, y], radius);
    const depth = hit ? radius - hit.distance : 0;
    const [normalX, normalY] = hit?.normal ?? [0, 0];
    const to: Point = [
      Math.min(Math.max(x + depth * normalX, radius), width - radius),
      Math.min(Math.max(y + depth * normalY, radius), height - radius),
    ];
    const hasArrived = this.world.isCommitted([Math.floor(to[0]), Math.floor(to[1]), 1, 1]);
    return hasArrived && !this.world.overlapsCircle(to, radius - 1) ? to : from;
  }

  draw(pen: CanvasRenderingContext2D, view: Rect): void {
    const shown = new Map<string, OffscreenCanvas>();
    for (const corner of this.#tilesIn(view)) {
      if (!this.world.groundAt(corner)) continue;
      const picture = this.#pictures.get(String(corner)) ?? this.#paint(corner);
      shown.set(String(corner), picture);
      pen.drawImage(picture, ...corner);
    }
    this.#pictures = shown;
  }

  *#tilesIn([left, top, width, height]: Rect): Generator<Point> {
    const side = this.world.options.tile;
    for (let y = Math.floor(top / side) * side; y < top + height; y += side) {
      for (let x = Math.floor(left / side) * side; x < left + width; x += side) yield [x, y];
    }
  }

  #paint(corner: Point): OffscreenCanvas {
    const side = this.world.options.tile;
    const { data, materials } = this.world.read([...corner, side, side]);
    const image = new ImageData(side, side);
    materials.forEach((material, index) => {
      image.data.set(this.#colours[material] ?? [], bytesPerPixel * index);
      image.data[bytesPerPixel * (index + 1) - 1] = (data[index] ?? 0) > this.world.options.level ? 255 : 0;
    });
    const picture = new OffscreenCanvas(side, side);
    picture.getContext("2d")?.putImageData(image, 0, 0);
    return picture;
  }
}
