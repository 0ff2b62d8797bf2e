// One picture, from opening or resetting it until the next. Work is put off until a frame needs it.
import type { Contour, Edit, Geometry, Isohull, Point, Polygon, World } from "isohull";
import { commandFor } from "./command.ts";
import * as controls from "./controls.ts";
import type { Picture } from "./picture.ts";
import { Simulation } from "./simulation.ts";
import type { Stage } from "./stage.ts";
import { Textures } from "./textures.ts";

type Baked = Geometry & { contours: Contour[]; polygons: Polygon[] };

const emit = ["contours", "polygons", "chains"] as const;
const mostPhysicsVertices = 50_000;
const mostDrawnVertices = 300_000;
/** A bake that takes longer than this many ms waits for a pause in the digging. */
const quickBake = 12;
const pause = 200;

const channelWords: Record<string, string> = { alpha: "opacity", luma: "brightness", key: "a colour key" };

const vertexCount = ({ contours }: { contours: Contour[] }) =>
  contours.reduce((sum, { points }) => sum + points.length, 0);

/** The options that tell which of a world's samples are solid. */
const readingOf = ({ options }: World) => ({ level: options.level, invert: options.invert });

export class Session {
  readonly picture: Picture;
  simulation!: Simulation;
  readonly #isohull: Isohull;
  /** All the digging so far, to do again when the picture is read in another way. */
  readonly #edits: Edit[] = [];
  #textures!: Textures;
  #shapes: Baked | null = null;
  #bakeTime = 0;
  #lastChange = -Infinity;
  #hasNewOptions = false;
  #isDrawn = false;

  constructor(isohull: Isohull, picture: Picture) {
    this.#isohull = isohull;
    this.picture = picture;
    this.#read();
    const { width } = picture.pixels;
    const toys = Math.min(10, Math.floor(width / (2 * controls.options().pixels_per_meter)));
    for (let toy = 0; toy < toys; ++toy)
      this.simulation.addToy(
        toy % 2 === 0 ? "ball" : "crate",
        [(width * (toy + 0.8)) / (toys + 0.6), 0],
        toy,
      );
  }

  /** The command line's file for the ground as it is now, with any loose pieces where they lie. */
  get file(): object {
    const { scene } = this.simulation;
    const pieces = (scene?.pieces() ?? []).map(({ id, position, angle }) => {
      using debris = scene?.debrisOf(id);
      if (!debris) return null;
      const placed = <Shape extends { points: Point[] }>(shape: Shape) => ({
        ...shape,
        points: shape.points.map((point) => debris.toWorld(point)),
      });
      const { contours, polygons } = debris.geometry;
      return { position, angle, contours: contours.map(placed), polygons: polygons.map(placed) };
    });
    return pieces.length > 0 ? { ...this.#currentShapes(), pieces } : this.#currentShapes();
  }

  takeNewOptions(): void {
    this.#hasNewOptions = true;
  }

  takeNewReading(): void {
    this.#replace(() => this.#read());
  }

  redraw(): void {
    this.#isDrawn = false;
  }

  dig([x, y]: Point, [x2, y2]: Point): void {
    const edit: Edit = { op: "carve", shape: "capsule", x, y, x2, y2, radius: controls.radius() };
    if (this.simulation.edit(edit)) this.#edits.push(edit);
  }

  blast(centre: Point): void {
    this.#edits.push(...this.simulation.blast(centre, controls.radius()));
  }

  frame(stage: Stage, seconds: number, pointer: Point | null): void {
    if (this.#hasNewOptions) {
      this.#hasNewOptions = false;
      this.#replace(() => this.#refit());
    }
    for (const event of this.simulation.advance(seconds)) {
      this.#textures.take(event);
      if (event.kind === "ground_changed") this.#noteNewGround();
    }
    const isBusy = this.#bakeTime > quickBake && performance.now() - this.#lastChange < pause;
    const shapes = isBusy ? this.#shapes : this.#currentShapes();
    if (!this.#isDrawn) this.#drawBackdrop(stage, shapes);
    const hasBrush = pointer && ["dig", "blast"].includes(controls.tool());
    const brush = hasBrush ? { centre: stage.camera.toPicture(pointer), radius: controls.radius() } : null;
    stage.draw(this.simulation, this.#textures.pieces, brush);
  }

  dispose(): void {
    this.#textures.dispose();
    this.simulation.dispose();
  }

  #replace(start: () => void): void {
    const [simulation, textures] = [this.simulation, this.#textures];
    start();
    this.simulation.takeToysOf(simulation);
    textures.dispose();
    simulation.dispose();
  }

  /** Starts from the picture, and digs it as before. */
  #read(): void {
    const { name, pixels, bytes } = this.picture;
    const reading = controls.reading();
    const { channel } = this.#isohull.takeChannel(bytes, { channel: reading.channel, key: reading.key });
    // A mask has no colours of its own that would show against the sky.
    const options = { ...reading, ...controls.options(), colours: channel !== "luma" };
    this.#start(this.#isohull.world(pixels, { ...options, emit: ["chains"] }));
    for (const edit of this.#edits) this.simulation.edit(edit);
    const size = `${pixels.width} × ${pixels.height} px`;
    controls.show("source", `${name}, ${size}, read by ${channelWords[channel] ?? channel}`);
  }

  /** Starts from the ground and the pieces as they are now. */
  #refit(): void {
    const { world: old, scene } = this.simulation;
    const colours = old.hasColours ? old.readColours(old.bounds) : undefined;
    const options = { ...readingOf(old), ...controls.options(), colours, emit: ["chains"] } as const;
    const world = this.#isohull.world(old.read(old.bounds), options);
    const pieces = (scene?.pieces() ?? []).flatMap(({ id }) => scene?.debrisOf(id) ?? []);
    const refitted = pieces.map((debris) => world.decodeDebris(debris.encode()));
    world.setDebris(refitted);
    for (const debris of [...pieces, ...refitted]) debris.dispose();
    this.#start(world);
  }

  #start(world: World): void {
    this.#shapes = this.#bake(world);
    const vertices = vertexCount(this.#shapes);
    controls.showMessage(this.#warning(world, vertices));
    this.simulation = new Simulation(world, vertices <= mostPhysicsVertices);
    this.#textures = new Textures(world);
  }

  #noteNewGround(): void {
    this.#isDrawn = false;
    if (this.#edits.length === 0) return;
    this.#shapes = null;
    this.#lastChange = performance.now();
  }

  #currentShapes(): Baked {
    return (this.#shapes ??= this.#bake(this.simulation.world));
  }

  /** A world has only 8 bits a sample, so until it is dug this bakes the picture itself. */
  #bake(world: World): Baked {
    const isDug = this.#edits.length > 0;
    const options = { ...controls.options(), emit };
    const image = isDug ? world.read(world.bounds) : this.picture.pixels;
    const start = performance.now();
    const shapes = this.#isohull.bake(image, {
      ...(isDug ? readingOf(world) : controls.reading()),
      ...options,
    });
    this.#bakeTime = performance.now() - start;
    controls.show("contours", shapes.contours.length);
    controls.show("vertices", vertexCount(shapes));
    controls.show("polygons", shapes.polygons.length);
    controls.show("time", this.#bakeTime.toFixed(1));
    controls.show("hash", shapes.hash);
    controls.show("dropped", `Too small for this scale: ${shapes.dropped.shapes}`);
    controls.show("command", commandFor(this.picture.name, { ...controls.reading(), ...options }));
    controls.show("command-note", this.#commandNote(isDug));
    this.#isDrawn = false;
    return shapes;
  }

  #commandNote(isDug: boolean): string {
    if (isDug) return "This command gives the shapes from before you dug:";
    if (this.picture.isExact) return "This command gives the same hash:";
    return "This command gives these shapes, as nearly as the browser has read the file:";
  }

  #drawBackdrop(stage: Stage, shapes: Baked | null): void {
    const drawn =
      shapes && vertexCount(shapes) <= mostDrawnVertices ? shapes : { contours: [], polygons: [] };
    const shown = <Shape>(layer: string, list: Shape[]) =>
      controls.input(`show-${layer}`).checked ? list : [];
    stage.drawBackdrop(this.#textures.ground.canvas, {
      contours: shown("contours", drawn.contours),
      polygons: shown("polygons", drawn.polygons),
      vertices: shown("vertices", drawn.contours),
    });
    this.#isDrawn = true;
  }

  #warning(world: World, vertices: number): string {
    const { name } = this.picture;
    const { level, invert } = readingOf(world);
    const advice = "Try another choice under “Solid is”, or another level.";
    if (vertices === 0) return `Nothing in ${name} is solid. ${advice}`;
    if (world.read(world.bounds).data.every((sample) => sample > level !== invert))
      return `All of ${name} is solid. ${advice}`;
    if (vertices <= mostPhysicsVertices) return "";
    const loss = vertices > mostDrawnVertices ? "to draw or to drop bodies on" : "to drop bodies on";
    return `${name} has too many vertices ${loss}. Raise epsilon, or use an image with less noise.`;
  }
}
