// The canvas, as a window on an endless world.
import type { Point, Rect } from "isohull";
import { Camera } from "../camera.ts";
import { type Chunk, Chunks } from "./chunks.ts";

/** A farther view would take many seconds to generate. */
const leastZoom = 1 / 10;
/** What the view starts with. The bundled recipes have their surface in it. */
const home = { width: 2048, height: 1100 };
const millisecondsForChunks = 24;
/** In CSS px. */
const brushRadius = 14;
const zoomForSquarePixels = 3;

export class WorldWindow {
  readonly chunks = new Chunks();
  readonly #camera = new Camera(leastZoom);
  readonly #canvas: HTMLCanvasElement;
  #brush: Point | null = null;
  #hasOutlines = false;
  #isAsked = false;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.goHome();
    new ResizeObserver(() => {
      this.#camera.resize(home, canvas);
      this.redraw();
    }).observe(canvas);
  }

  get middle(): Point {
    return [this.#canvas.clientWidth / 2, this.#canvas.clientHeight / 2];
  }

  goHome(): void {
    this.#camera.fit(home, this.#canvas);
    this.redraw();
  }

  move(from: Point, to: Point, factor = 1): void {
    this.#camera.move(from, to, factor);
    this.redraw();
  }

  dig(from: Point, to: Point): void {
    this.chunks.dig(
      this.#camera.toPicture(from),
      this.#camera.toPicture(to),
      brushRadius / this.#camera.zoom,
    );
    this.redraw();
  }

  showBrush(place: Point | null): void {
    if (place === this.#brush) return;
    this.#brush = place;
    this.redraw();
  }

  showOutlines(hasOutlines: boolean): void {
    this.#hasOutlines = hasOutlines;
    this.redraw();
  }

  /** Where a place of the canvas is in the world, and what is there. */
  describe(place: Point): string {
    const point = this.#camera.toPicture(place);
    return `${point.map(Math.floor).join(", ")} ${this.chunks.describe(point)}`;
  }

  /** The canvas is `aria-busy` until all of the view is drawn. */
  redraw(): void {
    this.#canvas.ariaBusy = "true";
    if (this.#isAsked) return;
    this.#isAsked = true;
    requestAnimationFrame(() => {
      this.#isAsked = false;
      const { zoom } = this.#camera;
      const { clientWidth, clientHeight } = this.#canvas;
      const area: Rect = [...this.#camera.toPicture([0, 0]), clientWidth / zoom, clientHeight / zoom];
      const view = { area, detail: zoom * devicePixelRatio, hasOutlines: this.#hasOutlines };
      const isWhole = this.chunks.catchUp(view, performance.now() + millisecondsForChunks);
      this.#draw();
      if (isWhole) this.#canvas.ariaBusy = "false";
      else this.redraw();
    });
  }

  #draw(): void {
    // Setting its size also clears it.
    this.#canvas.width = Math.round(this.#canvas.clientWidth * devicePixelRatio);
    this.#canvas.height = Math.round(this.#canvas.clientHeight * devicePixelRatio);
    const pen = this.#canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.imageSmoothingEnabled = this.#camera.zoom < zoomForSquarePixels;
    for (const { area, picture } of this.chunks.all) {
      // Whole pixels leave no seams between neighbours.
      const [left, top] = this.#toScreen(area[0], area[1]);
      const [right, bottom] = this.#toScreen(area[0] + area[2], area[1] + area[3]);
      pen.drawImage(picture, left, top, right - left, bottom - top);
    }
    pen.strokeStyle = "#fff";
    if (this.#hasOutlines) for (const chunk of this.chunks.all) this.#drawOutlines(pen, chunk);
    if (!this.#brush) return;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.lineWidth = 1.5;
    pen.arc(...this.#brush, brushRadius, 0, 2 * Math.PI);
    pen.stroke();
  }

  #drawOutlines(pen: CanvasRenderingContext2D, { area, outlines }: Chunk): void {
    if (!outlines) return;
    const scale = this.#camera.zoom * devicePixelRatio;
    pen.setTransform(scale, 0, 0, scale, ...this.#toScreen(area[0], area[1]));
    pen.lineWidth = 1 / this.#camera.zoom;
    pen.stroke(outlines);
  }

  #toScreen(x: number, y: number): Point {
    const { zoom, offset } = this.#camera;
    return [
      Math.round((offset[0] + x * zoom) * devicePixelRatio),
      Math.round((offset[1] + y * zoom) * devicePixelRatio),
    ];
  }
}
