// The compiled terrain, on any physics engine.
import type { Debris } from "./debris.ts";
import { handleOf } from "./resource.ts";
import type { Scale } from "./scale.ts";
import { type Setup, TerrainBase } from "./terrain_base.ts";
import type { Changes, Rect } from "./types.ts";

/** Keeps the ground in step with a live world, for a game that handles debris itself. */
export abstract class BasicTerrain<Body, Shape, EngineScale extends Scale = Scale> extends TerrainBase<
  Body,
  Shape,
  EngineScale
> {
  /** @internal */
  constructor(setup: Setup<Body, Shape, EngineScale>) {
    super("terrain", setup);
    this.setActiveRegions([this.world.bounds]);
  }

  /** Keeps shapes for the tiles that the regions touch, and no others. At first the whole world is active. */
  setActiveRegions(regions: readonly Rect[]): void {
    this.call("setActiveRegions", { regions });
  }

  /**
   * Call it with the changes of each commit, before the next; otherwise it starts afresh. It wakes the bodies at
   * the edits, and returns those that were buried. It has moved the dynamic ones out, or holds them.
   */
  apply(changes: Changes): Body[] {
    return (this.call("apply", { changes }) as number[]).map((body) => this.backend.bodyOf(body));
  }

  /** Disables the bodies that are about to leave the active and loaded ground. Call it after each step. */
  holdStrays(): void {
    this.call("holdStrays");
  }

  /** A dynamic body at the pose of the debris, and with its motion. The debris must have polygons. */
  createDebrisBody(debris: Debris): Body {
    const given = { ...this.shapeSettings, debris, piece: handleOf(debris) };
    return this.backend.bodyOf(this.call("createDebrisBody", given) as number);
  }

  /** Copies the body's pose and motion back. Do it before carving, stamping or encoding the debris. */
  updateDebris(debris: Debris, body: Body): void {
    Object.assign(debris, this.callOn(body, "updateDebris", { debris, piece: handleOf(debris) }));
  }
}
