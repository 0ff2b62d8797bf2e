import type { Vector } from "./backend.ts";
import { IsohullError } from "./error.ts";
import type { Point } from "./types.ts";

export interface Placement {
  /** Which way y points in the physics world. With `up`, the default, the image's top stays on top. */
  y_axis?: "up" | "down";
  /** Where the image's top left corner is in the physics world. */
  origin?: Vector;
}

/** Converts between the image's px and the physics world's units, which are metres unless it says otherwise. */
export class Scale {
  readonly pixelsPerMeter: number;
  readonly pixelsPerUnit: number;
  /** -1 if the physics world is mirrored, and else 1. Multiply angles by it. */
  readonly ySign: number;
  readonly #origin: Vector;

  constructor(
    pixelsPerMeter: number | undefined,
    { y_axis = "up", origin = { x: 0, y: 0 } }: Placement = {},
    unitsPerMeter = 1,
  ) {
    if (!pixelsPerMeter)
      throw new IsohullError("invalid_argument", "the shapes have no scale: set pixels_per_meter");
    this.pixelsPerMeter = pixelsPerMeter;
    this.pixelsPerUnit = pixelsPerMeter / unitsPerMeter;
    this.ySign = y_axis === "up" ? -1 : 1;
    this.#origin = { x: origin.x, y: origin.y };
  }

  toMeters(pixels: Point): Vector {
    const { x, y } = this.vectorToMeters(pixels);
    return { x: x + this.#origin.x, y: y + this.#origin.y };
  }

  toPixels({ x, y }: Vector): Point {
    return this.vectorToPixels({ x: x - this.#origin.x, y: y - this.#origin.y });
  }

  /** For a distance or a velocity, which the origin does not affect. */
  vectorToMeters([x, y]: Point): Vector {
    return { x: x / this.pixelsPerUnit, y: (this.ySign * y) / this.pixelsPerUnit };
  }

  vectorToPixels({ x, y }: Vector): Point {
    return [x * this.pixelsPerUnit, this.ySign * y * this.pixelsPerUnit];
  }
}
