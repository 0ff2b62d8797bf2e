// Mouse, pen and fingers, as strokes and as moves of the camera. Places are in the canvas's CSS px.
import type { Point } from "isohull";

export interface Gestures {
  /** The first part of a stroke starts where it ends. */
  stroke(from: Point, to: Point, isFirst: boolean): void;
  move(from: Point, to: Point, factor: number): void;
  hover(place: Point | null): void;
}

/** A finger that has moved less than this may still be the start of a pinch. */
const slack = 8;
const [scrollToDouble, pixelsPerLine] = [300, 30];

const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const middle = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const placeOf = (event: MouseEvent): Point => [event.offsetX, event.offsetY];

export function watchGestures(canvas: HTMLCanvasElement, gestures: Gestures): void {
  const pointers = new Map<number, Point>();
  let state: "undecided" | "stroking" | "moving" = "moving";
  const startStroke = (place: Point) => {
    state = "stroking";
    gestures.stroke(place, place, true);
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    state = pointers.size > 1 || event.button !== 0 ? "moving" : "undecided";
    if (state === "undecided" && event.pointerType !== "touch") startStroke(placeOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), placeOf(event)];
    gestures.hover(event.pointerType === "touch" ? null : to);
    if (!from || (state === "undecided" && distance(from, to) < slack)) return;
    if (state === "undecided") startStroke(from);
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (state === "stroking") gestures.stroke(from, to, false);
    else if (!other) gestures.move(from, to, 1);
    else
      gestures.move(
        middle(from, other),
        middle(to, other),
        (distance(to, other) + 1) / (distance(from, other) + 1),
      );
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && state === "undecided") startStroke(placeOf(event));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => gestures.hover(null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerLine);
    gestures.move(placeOf(event), placeOf(event), 2 ** (-pixels / scrollToDouble));
  });
}
