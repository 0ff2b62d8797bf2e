import { fetchRanges, type RangeSource } from "./ranges.ts";
import { WorldReader } from "./reader.ts";
import type { Runtime } from "./runtime.ts";
import type {
  ByteImage,
  Channel,
  ChannelOptions,
  DecomposeOptions,
  Decomposition,
  Edit,
  Frame,
  Geometry,
  Image,
  ImageOptions,
  Landscape,
  ListsOf,
  Options,
  Point,
  PointLike,
  RecipeLandscape,
  Rect,
  SimplifyOptions,
  SpriteOptions,
  Sprites,
  WorldOptions,
} from "./types.ts";
import { World, type WorldData } from "./world.ts";

/** Refuses a misspelt key, which a type parameter alone would let through. */
type Only<Given, Allowed> = Given & Record<Exclude<keyof Given, keyof Allowed>, never>;

/** The engine. It works on the calling thread, and its results are plain data that need no freeing. */
export class Isohull {
  readonly #runtime: Runtime;

  /** @internal */
  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Gives what `isohull bake` writes as JSON. */
  bake<const O extends ImageOptions = object>(
    image: Image,
    options?: Only<O, ImageOptions>,
  ): Geometry & ListsOf<O, "contours">;
  bake(image: Image, options?: ImageOptions): Geometry {
    return this.#runtime.call("bake", { image, options }) as Geometry;
  }

  /** Bakes each frame alone. By default it reads RGBA by its alpha, and gives sharp contours and polygons. */
  sprites<const O extends SpriteOptions = object>(
    image: Image,
    options?: Only<O, SpriteOptions>,
  ): Sprites<Frame & ListsOf<O, "contours" | "polygons">>;
  sprites(image: Image, options?: SpriteOptions): Sprites {
    return this.#runtime.call("sprites", { image, options }) as Sprites;
  }

  /** The samples that a bake would read from an image. Take them once to bake it many times. */
  takeChannel(image: ByteImage, options?: ChannelOptions): ByteImage & { channel: Channel | "key" } {
    return this.#runtime.call("takeChannel", { image, options }) as ByteImage & { channel: Channel | "key" };
  }

  /** Cuts a polygon of either winding into convex polygons. One that crosses itself is refused. */
  decompose(points: readonly PointLike[], options?: DecomposeOptions): Decomposition {
    return this.#runtime.call("decompose", { points, options }) as Decomposition;
  }

  /** Ramer-Douglas-Peucker. */
  simplify(points: readonly PointLike[], options?: SimplifyOptions): Point[] {
    return this.#runtime.call("simplify", { points, options }) as Point[];
  }

  /** With positive area, from the rightmost point. */
  convexHull(points: readonly PointLike[]): Point[] {
    return this.#runtime.call("convexHull", { points }) as Point[];
  }

  /** A live world of a copy of the image. */
  world(image: Image, options?: WorldOptions): World {
    return new World(this.#runtime.call("worldOfImage", { image, options }) as WorldData);
  }

  /** A world that is empty until it is edited. Nothing of it is loaded yet. */
  blankWorld(bounds: Rect, options?: Options): World {
    return new World(this.#runtime.call("blankWorld", { bounds, options }) as WorldData);
  }

  /** The world of `isohull generate`, made as it is loaded. */
  generatedWorld(landscape: Landscape | RecipeLandscape, options?: Options): World {
    return new World(this.#runtime.call("generatedWorld", { landscape, options }) as WorldData);
  }

  /** A blank world with the bounds and options of the sender of a join, to apply that join to. */
  blankWorldFor(join: Uint8Array): World {
    return new World(this.#runtime.call("blankWorldFor", { message: join }) as WorldData);
  }

  /** The world of a whole world file, with nothing loaded. */
  worldFromBytes(bytes: Uint8Array): World {
    return new World(this.#runtime.call("worldFromBytes", { bytes }) as WorldData);
  }

  /** Opens a world file on a web host, or over any source of ranges, and fetches only what is asked for. */
  async openWorld(source: string | URL | RangeSource): Promise<WorldReader> {
    const isAddress = typeof source === "string" || source instanceof URL;
    const reader = new WorldReader(this.#runtime, isAddress ? fetchRanges(source) : source);
    await reader.fetch([0, 0, 0, 0]);
    return reader;
  }

  /** A few bytes with a checksum, the same as C++ sends: about 15 for a circle. */
  encodeEdit(edit: Edit): Uint8Array<ArrayBuffer> {
    return this.#runtime.call("encodeEdit", { edit }) as Uint8Array<ArrayBuffer>;
  }

  decodeEdit(bytes: Uint8Array): Edit {
    return this.#runtime.call("decodeEdit", { bytes }) as Edit;
  }
}
