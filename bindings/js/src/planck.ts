// isohull in planck.js.
import type * as planck from "planck";
import { PlanckBackend } from "./planck_backend.ts";
import { fixtureOptions, type GroundOptions, Scale } from "./planck_shapes.ts";
import { BasicTerrain, type ShapeSettings, type TerrainSettings } from "./terrain.ts";
import type { World } from "./world.ts";

export {
  type BodyOptions,
  createBody,
  createGround,
  type GroundOptions,
  type Placement,
  Scale,
} from "./planck_shapes.ts";

export type TerrainOptions = GroundOptions & TerrainSettings;

function shapeSettingsOf(options: TerrainOptions): ShapeSettings {
  const usual = fixtureOptions(options);
  const settings: ShapeSettings = {
    categoryBits: 0,
    maskBits: 0,
    density: usual.density ?? 0,
    densities: [],
  };
  for (const material of [undefined, ...Object.keys(options.materials ?? {}).map(Number)]) {
    const { filterCategoryBits = 1, filterMaskBits = 0xffff, density } = fixtureOptions(options, material);
    settings.categoryBits = (settings.categoryBits | filterCategoryBits) >>> 0;
    settings.maskBits = (settings.maskBits | filterMaskBits) >>> 0;
    if (material !== undefined) settings.densities.push({ material, density: density || 1 });
  }
  return settings;
}

/** Keeps planck.js in step with a live world. */
export class Terrain extends BasicTerrain<planck.Body, planck.Fixture> {
  #scale: Scale;

  /** It starts with the shapes that the world has committed. */
  constructor(physics: planck.World, world: World, options: TerrainOptions = {}) {
    super(new PlanckBackend(physics, options), world, options, shapeSettingsOf(options));
    this.#scale = new Scale(world.options.pixels_per_meter, options);
  }

  /** Converts between px and metres. `shiftOrigin` replaces it. */
  get scale(): Scale {
    return this.#scale;
  }

  /** Moves the origin of the whole physics world, every body in it included, to this position in metres. */
  shiftOrigin(origin: planck.Vec2Value): void {
    const [x, y] = this.shift(origin);
    const { pixelsPerMeter, ySign } = this.#scale;
    this.#scale = new Scale(pixelsPerMeter, { y_axis: ySign < 0 ? "up" : "down", origin: { x, y } });
  }
}
