// The compiled scene, on any physics engine.
import { Debris, type DebrisData } from "./debris.ts";
import { handleOf, Resource } from "./resource.ts";
import type { Handle } from "./runtime.ts";
import type { Scale } from "./scale.ts";
import { type Setup, TerrainBase, type TerrainSettings } from "./terrain_base.ts";
import type { Anchors, Brush, Colour, Edit, EditReport, Place, Point, PointLike, Rect } from "./types.ts";
import type { JoinOptions, MessageLimits } from "./world.ts";

export interface SceneSettings extends TerrainSettings {
  /** What holds ground in place. */
  anchors?: Anchors;
  /** The budget of live pieces, by default 256. At it, the smallest turn to dust. */
  max_pieces?: number;
  /** Whether pieces that rest on the ground become part of it. By default they do, after 2 seconds. */
  settles?: boolean;
  settle_seconds?: number;
  /** How far round a followed body the ground is kept ready, by default 1,024 px. */
  follow_distance?: number;
}

/** Where a piece is now. To draw it, put `centroid` of its picture at `position`, and turn it by `angle`. */
export interface Piece<Body> extends Place {
  /** Players who make the same edits get the same ids. */
  id: number;
  body: Body;
  centroid: Point;
}

interface PieceEvent {
  piece: number;
  /** The piece that it broke from. */
  parent: number | null;
  /** As it was at that time. */
  debris: Debris;
}

/** Each piece has one `piece_made`, and ends as broken, settled or removed. */
export type SceneEvent<Body> =
  /** Draw the area again. */
  | { kind: "ground_changed"; area: Rect }
  | ({ kind: "piece_made" | "piece_broken" | "piece_settled" | "piece_removed" } & PieceEvent)
  /** It lost a part or was painted, and kept its body. The area is in the px of its picture. */
  | ({ kind: "piece_changed"; area: Rect } & PieceEvent)
  /** Ground that is gone, as too small for a body, or past the budget. */
  | { kind: "dust"; piece: number | null; parent: number | null; debris: Debris }
  /** It is in the ground, and could not be moved out. */
  | { kind: "body_buried"; body: Body };

/** A moment that its scene can return to. It costs memory only as the scene changes afterwards. */
export class SceneSnapshot extends Resource {
  declare private readonly isSceneSnapshot: true;
}

/**
 * Keeps a world, the pieces that come loose from it, and their bodies in step. Places and distances are in the
 * world's px. The bodies of pieces are the scene's: push them and read them, but never destroy one.
 */
export abstract class BasicScene<Body, Shape, EngineScale extends Scale = Scale> extends TerrainBase<
  Body,
  Shape,
  EngineScale
> {
  /** @internal */
  constructor(setup: Setup<Body, Shape, EngineScale>) {
    super("scene", setup);
  }

  /** Makes a crater in the ground and the pieces. A material gives way once the power adds up to its strength. */
  blast(centre: PointLike, radius: number, power?: number): EditReport;
  blast(brush: Brush, power?: number): EditReport;
  blast(where: PointLike | Brush, radiusOrPower?: number, power?: number): EditReport {
    if ("shape" in where) return this.edit({ ...where, op: "carve", power: radiusOrPower });
    const [x, y] = ("x" in where ? [where.x, where.y] : where) as Point;
    return this.edit({ op: "carve", shape: "circle", x, y, radius: radiusOrPower as number, power });
  }

  /** Adds ground, and moves out the bodies that it buries. */
  build(brush: Brush, material?: number): EditReport {
    return this.edit({ ...brush, op: "fill", material });
  }

  /** Blends a colour over the ground and the pieces, such as a scorch mark. */
  paint(brush: Brush, colour: Colour): EditReport {
    return this.edit({ ...brush, op: "paint", colour });
  }

  /** Any edit, such as one from another player. One that lists no strengths gets those of the materials. */
  edit(edit: Edit): EditReport {
    return this.call("editScene", { edit }) as EditReport;
  }

  /** Call it after each physics step, with that step's length. It gives the events since the last call. */
  update(seconds = 1 / 60): SceneEvent<Body>[] {
    return (this.call("updateScene", { seconds }) as SceneEvent<number>[]).map((event) => {
      if ("debris" in event) return { ...event, debris: new Debris(event.debris) };
      return "body" in event ? { ...event, body: this.backend.bodyOf(event.body) } : event;
    });
  }

  /** Keeps the ground round a body ready. Once a scene follows or watches anything, bodies elsewhere wait. */
  follow(body: Body): void {
    this.callOn(body, "follow");
  }

  unfollow(body: Body): void {
    this.callOn(body, "unfollow");
  }

  /** Keeps these areas ready too, such as the view of a camera, in place of those of the last call. */
  watch(areas: readonly Rect[]): void {
    this.call("watch", { areas });
  }

  /** The live pieces by rising id, as plain data for each frame's drawing. */
  pieces(): Piece<Body>[] {
    const pieces = this.call("pieces") as Piece<number>[];
    return pieces.map((piece) => ({ ...piece, body: this.backend.bodyOf(piece.body) }));
  }

  /** The samples, colours and shapes of a piece. This and the next two give null if there is no such piece. */
  debrisOf(id: number): Debris | null {
    const data = this.call("debrisOf", { id }) as DebrisData | null;
    return data && new Debris(data);
  }

  bodyOf(id: number): Body | null {
    const body = this.call("bodyOf", { id }) as number | null;
    return body === null ? null : this.backend.bodyOf(body);
  }

  /** The id of the piece that has this body. It may be called during a step. */
  pieceOf(body: Body): number | null {
    return this.callOn(body, "pieceOf") as number | null;
  }

  /** Breaks a piece into about this many shards round a point of the world. */
  shatter(id: number, centre: PointLike, shards: number): void {
    this.call("shatterPiece", { id, centre, shards });
  }

  /** Cuts a piece along a segment. */
  slice(id: number, from: PointLike, to: PointLike): void {
    this.call("slicePiece", { id, from, to });
  }

  /** Puts a piece there, such as where a server has it. */
  move(id: number, place: Pick<Place, "position"> & Partial<Place>): void {
    this.call("movePiece", { id, place });
  }

  /** Makes a piece ground again now, where it is. */
  settle(id: number): void {
    this.call("settlePiece", { id });
  }

  /** Takes a piece away for good, such as one that a player has picked up. */
  remove(id: number): void {
    this.call("removePiece", { id });
  }

  /** A whole world file, with every piece where it is now. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.call("sceneToBytes") as Uint8Array<ArrayBuffer>;
  }

  /** One message with the ground and the pieces, for a late joiner. */
  encodeJoin(options: JoinOptions = {}): Uint8Array<ArrayBuffer> {
    return this.call("encodeJoin", {
      options,
      original: handleOf(options.original),
    }) as Uint8Array<ArrayBuffer>;
  }

  /** Takes the ground and the pieces of such a message, and gives its `game_data`. */
  applyJoin(message: Uint8Array, options?: MessageLimits): Uint8Array<ArrayBuffer> {
    return this.call("applySceneJoin", { message, options }) as Uint8Array<ArrayBuffer>;
  }

  /** Notes the ground, the pieces and what is followed. It is cheap enough for every frame. */
  snapshot(): SceneSnapshot {
    return new SceneSnapshot(this.call("snapshotScene") as Handle);
  }

  /** Undoes everything since a snapshot. The game's own bodies stay where they are, so it is no exact replay. */
  restore(snapshot: SceneSnapshot): void {
    this.call("restoreScene", { snapshot: handleOf(snapshot) });
  }

  /** A digest of the loaded ground and the pieces. */
  stateHash(): string {
    return this.call("hashScene") as string;
  }
}
