import { Resource } from "./resource.ts";
import type { Handle } from "./runtime.ts";
import type {
  ByteImage,
  Contour,
  Edit,
  EditReport,
  Geometry,
  Picture,
  Place,
  Point,
  PointLike,
  Polygon,
  Rect,
} from "./types.ts";

/** @internal */
export interface DebrisData {
  handle: Handle;
}

/** What remains of debris. */
export interface Breakage {
  report: EditReport;
  parts: Debris[];
  /** The index of the part, if any, that goes on in the same px as the whole. */
  kept: number | null;
}

type Outlined = Geometry & { contours: Contour[]; polygons: Polygon[] };

/** One connected piece of ground that has come loose. Keep its pose up to date before using its methods. */
export class Debris extends Resource implements Place {
  /** Of its samples and its colours, which have an empty border. The geometry and the centroid are in their px. */
  declare readonly width: number;
  declare readonly height: number;
  declare readonly centroid: Point;
  /** In px², and about the centroid in px⁴. */
  declare readonly area: number;
  declare readonly inertia: number;

  /** It starts where the piece was cut from. */
  declare position: Point;
  declare angle: number;
  declare velocity: Point;
  declare spin: number;
  declare is_asleep: boolean;
  /** The game's own number. A scene keeps the id of the piece here. */
  declare tag: bigint;

  // These cost the whole piece, so they are copied out when they are first wanted.
  #samples?: ByteImage;
  #materials?: ByteImage;
  #geometry?: Outlined;

  /** @internal */
  constructor(data: DebrisData) {
    super(data.handle);
    Object.assign(this, data);
  }

  get samples(): ByteImage {
    return (this.#samples ??= this.#call("debrisSamples") as ByteImage);
  }

  get materials(): ByteImage {
    return (this.#materials ??= this.#call("debrisMaterials") as ByteImage);
  }

  /** A speck that is too small for Box2D has no polygons. */
  get geometry(): Outlined {
    return (this.#geometry ??= this.#call("debrisGeometry") as Outlined);
  }

  /** Its texture, or a part of that. */
  readColours(area?: Rect): Picture {
    return clamped(this.#call("debrisColours", { area }));
  }

  /** Where a point of its samples is in the world. */
  toWorld(point: PointLike): Point {
    return this.#call("debrisToWorld", { point }) as Point;
  }

  /** The inverse of `toWorld`. */
  toLocal(point: PointLike): Point {
    return this.#call("debrisToLocal", { point }) as Point;
  }

  /** Applies a carve or paint that is placed in the world's px. Like the next two, it leaves this piece as it is. */
  carve(edit: Edit): Breakage {
    return this.#break("carveDebris", { edit });
  }

  /** Breaks it into about this many shards round a point of the world, the same way on every machine. */
  shatter(centre: PointLike, shards: number, seed?: number | bigint): Breakage {
    return this.#break("shatterDebris", { centre, shards, seed });
  }

  /** Cuts it along a segment of the world. */
  slice(from: PointLike, to: PointLike): Breakage {
    return this.#break("sliceDebris", { from, to });
  }

  /** Portable bytes, for `World.decodeDebris`. */
  encode(): Uint8Array<ArrayBuffer> {
    return this.#call("encodeDebris") as Uint8Array<ArrayBuffer>;
  }

  #break(name: string, given: object): Breakage {
    const breakage = this.#call(name, given) as Breakage;
    return { ...breakage, parts: breakage.parts.map((part) => new Debris(part)) };
  }

  #call(name: string, given: object = {}): unknown {
    return this.handle.runtime.call(name, { debris: this, piece: this.handle, ...given });
  }
}

/** @internal `ImageData` takes only this kind of array. */
export function clamped(image: unknown): Picture {
  const { data, width, height } = image as { data: Uint8Array<ArrayBuffer>; width: number; height: number };
  return { data: new Uint8ClampedArray(data.buffer), width, height };
}
