import { Resource } from "./resource.ts";
import type { Handle } from "./runtime.ts";
import type { ByteImage, Contour, Edit, EditReport, Geometry, Point, PointLike, Polygon } from "./types.ts";

/** @internal */
export interface DebrisData {
  handle: Handle;
}

/** One connected piece of ground that has come loose. Keep its pose up to date before using its methods. */
export class Debris extends Resource {
  /** They have an empty border. The geometry and the centroid are in their px. */
  declare readonly samples: ByteImage;
  declare readonly materials: ByteImage;
  /** A speck that is too small for Box2D has no polygons. */
  declare readonly geometry: Geometry & { contours: Contour[]; polygons: Polygon[] };
  declare readonly centroid: Point;
  /** In px², and about the centroid in px⁴. */
  declare readonly area: number;
  declare readonly inertia: number;

  /** Of the centroid in the world. It starts where the piece was cut from. */
  declare position: Point;
  /** Radians, clockwise in the picture. */
  declare angle: number;
  /** In px and radians a second. */
  declare velocity: Point;
  declare spin: number;
  declare is_asleep: boolean;
  /** The game's own number. */
  declare tag: bigint;

  /** @internal */
  constructor(data: DebrisData) {
    super(data.handle);
    Object.assign(this, data);
  }

  /** Where a point of its samples is in the world. */
  toWorld(point: PointLike): Point {
    return this.#call("debrisToWorld", { point }) as Point;
  }

  /** Applies a carve that is placed in the world's px, and gives what remains. This piece stays as it is. */
  carve(edit: Edit): { report: EditReport; parts: Debris[] } {
    const { report, parts } = this.#call("carveDebris", { edit }) as {
      report: EditReport;
      parts: DebrisData[];
    };
    return { report, parts: parts.map((part) => new Debris(part)) };
  }

  /** Portable bytes, for `World.decodeDebris`. */
  encode(): Uint8Array<ArrayBuffer> {
    return this.#call("encodeDebris", {}) as Uint8Array<ArrayBuffer>;
  }

  #call(name: string, given: object): unknown {
    return this.handle.runtime.call(name, { debris: this, piece: this.handle, ...given });
  }
}
