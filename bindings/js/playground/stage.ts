// Drawing. The ground and its shapes are kept on a second canvas, because most frames move only the bodies.
import type { Contour, Point, Polygon } from "isohull";
import { Camera } from "./camera.ts";
import { contextOf } from "./picture.ts";
import { type Simulation, type ToyKind, toyRadius } from "./simulation.ts";
import type { Skin } from "./textures.ts";

export interface Overlay {
  contours: Contour[];
  polygons: Polygon[];
  vertices: Contour[];
}

type Pen = CanvasRenderingContext2D;

const tints = ["#5eead433", "#fde04733", "#f9a8d433", "#93c5fd3d", "#ffffff12"];

function trace(pen: Pen, rings: { points: Point[] }[]): void {
  pen.beginPath();
  for (const { points } of rings) {
    pen.moveTo(...(points.at(-1) as Point));
    for (const [x, y] of points) pen.lineTo(x, y);
  }
}

export class Stage {
  readonly camera = new Camera();
  readonly #pen: Pen;
  readonly #backdrop = contextOf(1, 1);

  constructor(canvas: HTMLCanvasElement) {
    this.#pen = canvas.getContext("2d") as Pen;
  }

  drawBackdrop(ground: HTMLCanvasElement, { contours, polygons, vertices }: Overlay): void {
    const pen = this.#backdrop;
    const { zoom } = this.camera;
    this.#clear(pen);
    this.#look(pen);
    pen.fillStyle = "#ffffff08";
    pen.fillRect(0, 0, ground.width, ground.height);
    pen.imageSmoothingEnabled = zoom < 3;
    pen.drawImage(ground, 0, 0);

    tints.forEach((tint, tintIndex) => {
      trace(
        pen,
        polygons.filter((_, index) => index % tints.length === tintIndex),
      );
      pen.fillStyle = tint;
      pen.fill();
    });
    trace(pen, polygons);
    this.#stroke(pen, "#1a100880", 0.8);
    trace(
      pen,
      contours.filter(({ hole }) => !hole),
    );
    this.#stroke(pen, "#5eead4", 1.5);
    trace(
      pen,
      contours.filter(({ hole }) => hole),
    );
    this.#stroke(pen, "#f9a8d4", 1.5);

    const side = Math.min(3 * Math.cbrt(zoom), 6) / zoom;
    pen.fillStyle = "#fff";
    for (const { points } of vertices) {
      for (const [x, y] of points) pen.fillRect(x - side / 2, y - side / 2, side, side);
    }
  }

  draw(
    simulation: Simulation,
    skins: Map<number, Skin>,
    brush: { centre: Point; radius: number } | null,
  ): void {
    const pen = this.#pen;
    this.#clear(pen);
    if (pen.canvas.width === 0 || pen.canvas.height === 0) return;
    pen.drawImage(this.#backdrop.canvas, 0, 0);
    this.#drawBodies(simulation, skins);
    if (!brush) return;
    this.#look(pen);
    pen.beginPath();
    pen.arc(...brush.centre, brush.radius, 0, 2 * Math.PI);
    this.#stroke(pen, "#ffffffb0", 1.5);
  }

  #drawBodies({ scene, toys }: Simulation, skins: Map<number, Skin>): void {
    if (!scene) return;
    const pen = this.#pen;
    const lookAt = (position: Point, angle: number) => {
      this.#look(pen);
      pen.translate(...position);
      pen.rotate(angle);
    };
    for (const { id, position, angle, centroid } of scene.pieces()) {
      const { context, debris } = skins.get(id) as Skin;
      lookAt(position, angle);
      pen.translate(-centroid[0], -centroid[1]);
      pen.drawImage(context.canvas, 0, 0);
      trace(pen, debris.geometry.contours);
      this.#stroke(pen, "#fde047", 1.5);
    }
    for (const { kind, body } of toys) {
      lookAt(scene.scale.toPixels(body.getPosition()), body.getAngle());
      this.#drawToy(kind, toyRadius * scene.scale.pixelsPerMeter);
    }
  }

  #drawToy(kind: ToyKind, radius: number): void {
    const pen = this.#pen;
    pen.beginPath();
    if (kind === "ball") pen.arc(0, 0, radius, 0, 2 * Math.PI);
    else pen.rect(-radius, -radius, 2 * radius, 2 * radius);
    pen.fillStyle = kind === "ball" ? "#fb7185" : "#fbbf24";
    pen.fill();
    const marks: Point[] =
      kind === "ball"
        ? [[1, 0]]
        : [
            [1, 1],
            [1, -1],
          ];
    for (const [x, y] of marks) {
      pen.moveTo(x * radius, y * radius);
      pen.lineTo(-x * radius, -y * radius);
    }
    this.#stroke(pen, "#3b1d0e", Math.min(1.5, (radius * this.camera.zoom) / 8));
  }

  /** Also gives the canvas the stage's size. */
  #clear(pen: Pen): void {
    const stage = this.#pen.canvas;
    const width = Math.round(stage.clientWidth * devicePixelRatio);
    const height = Math.round(stage.clientHeight * devicePixelRatio);
    if (pen.canvas.width !== width || pen.canvas.height !== height)
      Object.assign(pen.canvas, { width, height });
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
  }

  #look(pen: Pen): void {
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.translate(...this.camera.offset);
    pen.scale(this.camera.zoom, this.camera.zoom);
  }

  /** The width is in CSS px. */
  #stroke(pen: Pen, colour: string, width: number): void {
    pen.strokeStyle = colour;
    pen.lineWidth = width / this.camera.zoom;
    pen.lineJoin = "round";
    pen.stroke();
  }
}
