// Moving about in the world and digging in it, by pointer and by keyboard.
import type { Point } from "isohull";
import { element, show, tool } from "../controls.ts";
import { watchGestures } from "../gestures.ts";
import type { WorldWindow } from "./window.ts";

/** In CSS px. Small steps let the brush dig a tunnel without gaps. */
const [step, longStep] = [20, 200];
const zoomStep = Math.SQRT2;
const directions: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function steer(view: WorldWindow, canvas: HTMLCanvasElement): void {
  const zoom = (factor: number) => view.move(view.middle, view.middle, factor);
  const point = (place: Point | null, showsBrush: boolean) => {
    view.showBrush(showsBrush ? place : null);
    show("hint", place ? view.describe(place) : "");
  };

  watchGestures(canvas, {
    stroke: (from, to) => (tool() === "dig" ? view.dig(from, to) : view.move(from, to)),
    move: (from, to, factor) => view.move(from, to, factor),
    hover: (place) => point(place, tool() === "dig"),
  });
  element("zoom-in").addEventListener("click", () => zoom(zoomStep));
  element("zoom-out").addEventListener("click", () => zoom(1 / zoomStep));
  element("fit").addEventListener("click", () => view.goHome());

  canvas.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return; // Those are the browser's.
    const direction = directions[key];
    const length = shiftKey ? longStep : step;
    if (direction) view.move([direction[0] * length, direction[1] * length], [0, 0]);
    else if (key === "+" || key === "=") zoom(zoomStep);
    else if (key === "-") zoom(1 / zoomStep);
    else if (key === " " || key === "Enter") view.dig(view.middle, view.middle);
    else if (key === "Home") view.goHome();
    else return;
    event.preventDefault();
    point(view.middle, true);
  });
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) point(view.middle, true);
  });
  canvas.addEventListener("blur", () => point(null, false));
}
