import type { Point } from "isohull";

const mostZoom = 64;
const toolbar = 48;
const narrowWidth = 600;

/** Between the picture's px and the canvas's CSS px. */
export class Camera {
  zoom = 1;
  /** Where the picture's top left corner is on the canvas. */
  offset: Point = [0, 0];
  #isFitted = true;
  #size: Point = [0, 0];
  readonly #leastZoom: number;

  constructor(leastZoom = 0.02) {
    this.#leastZoom = leastZoom;
  }

  /** It leaves room for the bars at the top and the bottom. */
  fit(picture: { width: number; height: number }, canvas: HTMLElement): void {
    const margin = canvas.clientWidth < narrowWidth ? 6 : 24;
    const [width, height] = [canvas.clientWidth - 2 * margin, canvas.clientHeight - 2 * (margin + toolbar)];
    this.zoom = Math.max(Math.min(width / picture.width, height / picture.height), this.#leastZoom);
    this.offset = [
      margin + (width - picture.width * this.zoom) / 2,
      margin + toolbar + (height - picture.height * this.zoom) / 2,
    ];
    this.#isFitted = true;
    this.#size = [canvas.clientWidth, canvas.clientHeight];
  }

  /** A view that the user has chosen keeps its zoom, and what is in its middle. */
  resize(picture: { width: number; height: number }, canvas: HTMLElement): void {
    if (this.#isFitted) {
      this.fit(picture, canvas);
      return;
    }
    const [width, height] = this.#size;
    this.#size = [canvas.clientWidth, canvas.clientHeight];
    this.move([width / 2, height / 2], [canvas.clientWidth / 2, canvas.clientHeight / 2]);
  }

  toPicture([x, y]: Point): Point {
    return [(x - this.offset[0]) / this.zoom, (y - this.offset[1]) / this.zoom];
  }

  /** What was under `from` comes to lie under `to`. */
  move(from: Point, to: Point, factor = 1): void {
    this.#isFitted = false;
    const [x, y] = this.toPicture(from);
    this.zoom = Math.min(Math.max(this.zoom * factor, this.#leastZoom), Math.max(this.zoom, mostZoom));
    this.offset = [to[0] - x * this.zoom, to[1] - y * this.zoom];
  }
}
