// One picture, from opening or resetting it until the next. Work is put off until a frame needs it.
import type { Contour, Geometry, Isohull, Point, Polygon } from "isohull";
import * as controls from "./controls.ts";
import { Ground } from "./ground.ts";
import type { Picture } from "./picture.ts";
import { Simulation } from "./simulation.ts";
import type { Stage } from "./stage.ts";

const mostPhysicsVertices = 50_000;
const mostDrawnVertices = 300_000;
/** A bake that takes longer than this many ms waits for a pause in the digging. */
const quickBake = 12;
const pause = 200;

const channelWords: Record<string, string> = { alpha: "opacity", luma: "brightness", key: "a colour key" };

const vertexCount = ({ contours }: { contours: Contour[] }) =>
  contours.reduce((sum, { points }) => sum + points.length, 0);

export class Session {
  readonly picture: Picture;
  simulation: Simulation;
  readonly #isohull: Isohull;
  readonly #ground: Ground;
  #shapes: (Geometry & { contours: Contour[]; polygons: Polygon[] }) | null = null;
  #bakeTime = 0;
  #lastDig = -Infinity;
  #hasNewOptions = false;
  #isDrawn = false;

  constructor(isohull: Isohull, picture: Picture) {
    this.#isohull = isohull;
    this.picture = picture;
    this.#ground = new Ground(isohull, picture, controls.reading());
    const { width, height, channel } = this.#ground.samples;
    this.simulation = this.#simulate();
    controls.show(
      "source",
      `${picture.name}, ${width} × ${height} px, read by ${channelWords[channel] ?? channel}`,
    );
    const toys = Math.min(10, Math.floor(width / (2 * controls.input("scale").valueAsNumber)));
    for (let toy = 0; toy < toys; ++toy)
      this.simulation.addToy(
        toy % 2 === 0 ? "ball" : "crate",
        [(width * (toy + 0.8)) / (toys + 0.6), 0],
        toy,
      );
  }

  /** A whole bake of the ground as it is now. */
  get shapes() {
    if (this.#shapes) return this.#shapes;
    const start = performance.now();
    const shapes = this.#isohull.bake(this.#ground.samples, {
      ...this.#options(),
      emit: ["contours", "polygons", "chains"],
    });
    this.#bakeTime = performance.now() - start;
    controls.show("contours", shapes.contours.length);
    controls.show("vertices", vertexCount(shapes));
    controls.show("polygons", shapes.polygons.length);
    controls.show("time", this.#bakeTime.toFixed(1));
    controls.show("hash", shapes.hash);
    controls.show("dropped", `Too small for this scale: ${shapes.dropped.shapes}`);
    this.#isDrawn = false;
    return (this.#shapes = shapes);
  }

  takeNewOptions(): void {
    this.#hasNewOptions = true;
    this.#shapes = null;
  }

  redraw(): void {
    this.#isDrawn = false;
  }

  dig(from: Point, to: Point): void {
    if (!this.simulation.dig(from, to, controls.radius())) return;
    this.#shapes = null;
    this.#lastDig = performance.now();
    this.redraw();
  }

  frame(stage: Stage, seconds: number, pointer: Point | null): void {
    if (this.#hasNewOptions) {
      this.#hasNewOptions = false;
      const [old, next] = [this.simulation, this.#simulate()];
      this.simulation = next;
      next.inherit(old);
      old.dispose();
    }
    const isBusy = this.#bakeTime > quickBake && performance.now() - this.#lastDig < pause;
    const shapes = isBusy ? this.#shapes : this.shapes;
    if (!this.#isDrawn) {
      const drawn =
        shapes && vertexCount(shapes) <= mostDrawnVertices ? shapes : { contours: [], polygons: [] };
      const shown = <Shape>(layer: string, list: Shape[]) =>
        controls.input(`show-${layer}`).checked ? list : [];
      stage.drawBackdrop(this.#ground.context.canvas, {
        contours: shown("contours", drawn.contours),
        polygons: shown("polygons", drawn.polygons),
        vertices: shown("vertices", drawn.contours),
      });
      this.#isDrawn = true;
    }
    this.simulation.advance(seconds);
    const isDigging = pointer && controls.tool() === "dig";
    stage.draw(
      this.simulation,
      isDigging ? { centre: stage.camera.toPicture(pointer), radius: controls.radius() } : null,
    );
  }

  #options() {
    return { ...controls.options(), invert: this.#ground.invert };
  }

  #simulate(): Simulation {
    const vertices = vertexCount(this.shapes);
    controls.show("message", this.#warning(vertices));
    return new Simulation(this.#isohull, this.#ground, this.#options(), vertices <= mostPhysicsVertices);
  }

  #warning(vertices: number): string {
    const { name } = this.picture;
    const { samples, invert } = this.#ground;
    const advice = "Try another choice under “Solid is”.";
    if (vertices === 0) return `Nothing in ${name} is solid. ${advice}`;
    if (samples.data.every((sample) => sample > 127 !== invert)) return `All of ${name} is solid. ${advice}`;
    if (vertices <= mostPhysicsVertices) return "";
    const loss = vertices > mostDrawnVertices ? "to draw or to drop bodies on" : "to drop bodies on";
    return `${name} has too many vertices ${loss}. Raise epsilon, or use an image with less noise.`;
  }
}
