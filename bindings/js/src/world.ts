import { clamped, Debris, type DebrisData } from "./debris.ts";
import { handleOf, Resource } from "./resource.ts";
import type { Handle } from "./runtime.ts";
import { Surface } from "./surface.generated.ts";
import type {
  Anchors,
  ByteImage,
  Changes,
  Edit,
  EditReport,
  Geometry,
  NamedMaterial,
  Options,
  Picture,
  Point,
  PointLike,
  Rect,
  RoundedPolygon,
} from "./types.ts";

/** A state that its world can return to. It costs memory only as tiles are edited afterwards. */
export class Snapshot extends Resource {
  declare private readonly isSnapshot: true;
}

export interface Severed {
  debris: Debris[];
  /** Ground that has come loose, but stays because of its size. */
  too_large: { bounds: Rect; area: number }[];
}

export interface MessageLimits {
  /** Of the samples that a call may be made to unpack or read, by default 256 MiB. */
  max_bytes?: number;
}

export interface JoinOptions extends MessageLimits {
  /** An unedited world like the one that the joiner has. Only what differs from it is sent. */
  original?: World;
  /** Only the tiles that the shapes in this need are sent. */
  area?: Rect;
  /** Your own bytes, at most 16 MiB. */
  game_data?: Uint8Array;
}

const piecesOf = (all: readonly Debris[]) => all.map((debris) => ({ debris, piece: handleOf(debris) }));

/** @internal */
export interface WorldData {
  handle: Handle;
  bounds: Rect;
  options: Required<Options>;
  materials: NamedMaterial[];
}

/** A destructible field. It has no shapes until its first commit. */
export class World extends Surface {
  readonly bounds: Rect;
  /** With the defaults filled in. */
  readonly options: Readonly<Required<Options>>;
  /** Those of its recipe, if `generatedWorld` or a reader made it from one. */
  readonly materials: readonly NamedMaterial[];

  /** @internal */
  constructor({ handle, bounds, options, materials }: WorldData) {
    super(handle);
    this.bounds = bounds;
    this.options = options;
    this.materials = materials;
  }

  /** Loads what the shapes in the area need. A world that was made of an image starts loaded. */
  load(area: Rect): void {
    this.#call("load", { area });
  }

  /** Unloads all that the shapes in the areas do not need. Edited tiles stay in memory, out of sight. */
  unloadExcept(areas: readonly Rect[]): void {
    this.#call("unloadExcept", { areas });
  }

  edit(edit: Edit): EditReport {
    return this.#call("edit", { edit }) as EditReport;
  }

  /** Replaces the samples from (x, y) on. */
  write(x: number, y: number, image: ByteImage, materials?: ByteImage, colours?: ByteImage): void {
    this.#call("write", { x, y, image, materials, colours });
  }

  /** The samples as edited so far, which must be loaded. */
  read(area: Rect): ByteImage & { materials: Uint8Array } {
    return this.#call("read", { area }) as ByteImage & { materials: Uint8Array };
  }

  /** Whether it has been given any colour, by a picture, by paint or by a fill. */
  get hasColours(): boolean {
    return this.#call("hasColours", {}) as boolean;
  }

  /** Transparent where there is no ground. Ground that was given no colour has a plain one for its material. */
  readColours(area: Rect): Picture {
    return clamped(this.#call("readColours", { area }));
  }

  /** For each sample, the power of the carves that it has withstood. */
  readDamage(area: Rect): ByteImage {
    return this.#call("readDamage", { area }) as ByteImage;
  }

  /** Rebuilds the shapes of changed tiles, by default all of them. */
  commit(maxTiles?: number): Changes {
    return this.#call("commit", { maxTiles }) as Changes;
  }

  snapshot(): Snapshot {
    return new Snapshot(this.#call("snapshot", {}) as Handle);
  }

  /** An edit like any other: commit afterwards. */
  restore(snapshot: Snapshot): void {
    this.#call("restore", { snapshot: handleOf(snapshot) });
  }

  /** A digest of the samples of all loaded tiles, or of those that an area touches if they are loaded. */
  stateHash(): string;
  stateHash(area: Rect): string | null;
  stateHash(area?: Rect): string | null {
    return this.#call("stateHash", { area }) as string | null;
  }

  /** A copy of all shapes, as of the latest commit. */
  geometry(): Geometry {
    return this.#call("geometry", {}) as Geometry;
  }

  /** The shapes of the tiles that the area touches, listed as additions. */
  shapesIn(area: Rect): Changes {
    return this.#call("shapesIn", { area }) as Changes;
  }

  /** Whether every tile that the area touches has its shapes. */
  isCommitted(area: Rect): boolean {
    return this.#call("isCommitted", { area }) as boolean;
  }

  /** From the samples, and null where they are not loaded. */
  groundAt(point: PointLike): { solid: boolean; material: number } | null {
    return this.#call("groundAt", { point }) as { solid: boolean; material: number } | null;
  }

  /** The point itself if it is empty, or else the nearest centre of an empty sample. */
  nearestEmpty(point: PointLike, maxDistance: number): Point | null {
    return this.#call("nearestEmpty", { point, maxDistance }) as Point | null;
  }

  /** The shortest move, in whole px, that takes all parts of a body clear of the ground. */
  nearestRoom(body: readonly RoundedPolygon[], maxDistance: number): Point | null {
    return this.#call("nearestRoom", { body, maxDistance }) as Point | null;
  }

  /** A shorter name for `isInsideShapes`. */
  isInside(point: PointLike): boolean {
    return this.isInsideShapes(point);
  }

  /** Takes out the ground that the edits since the snapshot have cut off. Commit afterwards. */
  cutSevered(before: Snapshot, anchors?: Anchors): Severed {
    const cut = this.#call("cutSevered", { snapshot: handleOf(before), anchors }) as Severed;
    return { ...cut, debris: cut.debris.map((data) => new Debris(data)) };
  }

  /** Takes out all ground in or beside the area that no anchor holds. */
  cutIslands(area: Rect, anchors?: Anchors): Debris[] {
    return (this.#call("cutIslands", { area, anchors }) as DebrisData[]).map((data) => new Debris(data));
  }

  /** Makes the debris part of the ground again, at its pose. */
  stamp(debris: Debris): EditReport {
    return this.#call("stamp", { debris, piece: handleOf(debris) }) as EditReport;
  }

  /** Makes the world forget a piece that the game is done with. Returns whether it was live. */
  discard(debris: Debris): boolean {
    return this.#call("discard", { debris, piece: handleOf(debris) }) as boolean;
  }

  /** Makes these the live pieces, in place of all others. A scene that is made afterwards gives them bodies. */
  setDebris(pieces: readonly Debris[]): void {
    this.#call("setDebris", { pieces: piecesOf(pieces) });
  }

  decodeDebris(bytes: Uint8Array): Debris {
    return new Debris(this.#call("decodeDebris", { bytes }) as DebrisData);
  }

  /** A whole world file, with the live debris. It leaves out the tiles that its generator gives. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#call("worldToBytes", {}) as Uint8Array<ArrayBuffer>;
  }

  /** One message with the ground as edited so far. Send the joiner that, and every later edit. */
  encodeJoin(options: JoinOptions & { debris?: readonly Debris[] } = {}): Uint8Array<ArrayBuffer> {
    const given = { options, original: handleOf(options.original), pieces: piecesOf(options.debris ?? []) };
    return this.#call("encodeJoin", given) as Uint8Array<ArrayBuffer>;
  }

  /** An edit like any other. Its debris becomes the live debris. Load what you need, and commit. */
  applyJoin(message: Uint8Array, options?: MessageLimits): { debris: Debris[]; game_data: Uint8Array } {
    const joined = this.#call("applyJoin", { message, options }) as ReturnType<typeof this.applyJoin>;
    return { ...joined, debris: joined.debris.map((data) => new Debris(data)) };
  }

  /** On the peer that is wrong: the first request, about the tiles that the area touches. */
  startRepair(area: Rect, options?: MessageLimits): Uint8Array<ArrayBuffer> {
    return this.#call("startRepair", { area, options }) as Uint8Array<ArrayBuffer>;
  }

  /** On the peer that is right. Deliver the answer in order with the edits. */
  answerRepair(request: Uint8Array, options?: MessageLimits): Uint8Array<ArrayBuffer> {
    return this.#call("answerRepair", { message: request, options }) as Uint8Array<ArrayBuffer>;
  }

  /** Takes in the tiles of an answer. `reply` is the next request, and empty when the repair is done. */
  continueRepair(
    answer: Uint8Array,
    options?: MessageLimits,
  ): { reply: Uint8Array<ArrayBuffer>; repaired: Point[] } {
    return this.#call("continueRepair", { message: answer, options }) as ReturnType<
      typeof this.continueRepair
    >;
  }

  #call(name: string, given: object): unknown {
    return this.handle.runtime.call(name, { world: this.handle, ...given });
  }
}
