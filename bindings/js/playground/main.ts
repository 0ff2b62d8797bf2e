import { type Isohull, load, type Point } from "isohull";
import * as controls from "./controls.ts";
import { watchGestures } from "./gestures.ts";
import { type Picture, readPicture } from "./picture.ts";
import { Session } from "./session.ts";
import { Stage } from "./stage.ts";

function run(isohull: Isohull, first: Picture): void {
  const canvas = controls.element("stage") as HTMLCanvasElement;
  const stage = new Stage(canvas);
  let session = new Session(isohull, first);
  let pointer: Point | null = null;

  const fit = () => {
    stage.camera.fit(session.picture.pixels, canvas);
    session.redraw();
  };
  const restart = (picture: Picture) => {
    const old = session;
    session = new Session(isohull, picture);
    old.dispose();
  };
  const open = (picture: Picture) => {
    controls.suitSlidersTo(picture);
    restart(picture);
    fit();
  };
  const move = (from: Point, to: Point, factor = 1) => {
    stage.camera.move(from, to, factor);
    session.redraw();
  };
  const stroke = (from: Point, to: Point, isFirst: boolean) => {
    const tool = controls.tool();
    if (tool === "move") move(from, to);
    else if (tool === "dig") session.dig(stage.camera.toPicture(from), stage.camera.toPicture(to));
    else if (!isFirst) return;
    else if (tool === "blast") session.blast(stage.camera.toPicture(to));
    else session.simulation.addToy(tool, stage.camera.toPicture(to));
  };
  watchGestures(canvas, { stroke, move, hover: (place) => (pointer = place) });
  new ResizeObserver(() => {
    stage.camera.resize(session.picture.pixels, canvas);
    session.redraw();
  }).observe(canvas);

  const on = (id: string, type: string, act: () => void) => controls.element(id).addEventListener(type, act);
  on("options", "input", () => session.takeNewOptions());
  on("layers", "input", () => session.redraw());
  on("solid", "change", () => controls.suitLevelTo(session.picture));
  on("reading", "change", () => session.takeNewReading());
  on("reset", "click", () => restart(session.picture));
  on("fit", "click", fit);
  on("download", "click", () =>
    controls.download(`${session.picture.name.replace(/\.\w+$/, "")}.json`, JSON.stringify(session.file)),
  );
  controls.watchFiles((file) => void readPicture(file, file.name).then(open).catch(controls.showError));

  let before = performance.now();
  const frame = (now: number) => {
    requestAnimationFrame(frame);
    session.frame(stage, Math.max(now - before, 0) / 1000, pointer);
    before = now;
  };
  requestAnimationFrame(frame);
}

controls.watchErrors();
addEventListener("input", controls.showSettings);
controls.showSettings();

const island = fetch("island.png").then(async (response) => readPicture(await response.blob(), "island.png"));
run(...(await Promise.all([load(), island])));
