// A player, who has no generator and no file: all its ground comes from server.py.
import { load, type Point, type Rect } from "isohull";
import { Ground } from "./ground.ts";

interface News {
  welcome?: { number: number; place: Point; colours: string[] };
  players?: Record<string, Point>;
}

const [radius, spadeLength] = [10, 24];
/** A little under the server's. */
const reach = 300;
const pixelsPerSecond = 480;
/** So that a frame's move is well within the server's longest step. */
const longestFrameSeconds = 0.2;
const millisecondsBetweenMoves = 50;
const directions: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
const show = (id: string, text: string) => ((document.getElementById(id) as HTMLElement).textContent = text);

const isohull = await load();
const socket = new WebSocket(`ws://${location.host}/socket`);
socket.binaryType = "arraybuffer";
const held = new Set<Point>();
let me: NonNullable<News["welcome"]> = { number: 0, place: [0, 0], colours: [] };
let players: Record<string, Point> = {};
let ground: Ground | undefined;
let facing: Point = [0, 1];
let [toldPlace, toldAt, drawnAt] = ["", 0, 0];

function receive({ data }: MessageEvent<string | ArrayBuffer>): void {
  if (typeof data === "string") {
    const news = JSON.parse(data) as News;
    me = news.welcome ?? me;
    players = news.players ?? players;
    show("status", `You are player ${me.number}. Players here: ${Object.keys(players).length}.`);
    return;
  }
  const [kind, message] = [String.fromCharCode(...new Uint8Array(data, 0, 1)), new Uint8Array(data, 1)];
  ground ??= new Ground(isohull.blankWorldFor(message), me.colours); // The first is always a region.
  // An edit passes by ground that has not arrived, which will come with the crater in it.
  if (kind === "R") ground.world.applyJoin(message);
  else ground.world.edit(isohull.decodeEdit(message));
}

function tellPlace(): void {
  const place = me.place.map(Math.round).join(" ");
  if (place !== toldPlace) socket.send(`move ${place}`);
  [toldPlace, toldAt] = [place, performance.now()];
}

/** The crater appears when the server sends it, as it does for everyone else. */
function dig([x, y]: Point): void {
  const [[fromX, fromY], [, , width, height]] = [me.place, ground?.world.bounds ?? [0, 0, 0, 0]];
  const share = Math.min(reach / Math.hypot(x - fromX, y - fromY), 1);
  const [atX, atY] = [Math.round(fromX + share * (x - fromX)), Math.round(fromY + share * (y - fromY))];
  if (atX < 0 || atY < 0 || atX >= width || atY >= height) return;
  tellPlace();
  socket.send(`dig ${atX} ${atY}`);
}

function fly(through: Ground, seconds: number): void {
  const [x, y] = [...held].reduce((sum, each) => [sum[0] + each[0], sum[1] + each[1]], [0, 0]);
  if (x === 0 && y === 0) return;
  facing = [x / Math.hypot(x, y), y / Math.hypot(x, y)];
  for (let left = pixelsPerSecond * seconds; left > 0; left -= radius / 2) {
    const length = Math.min(left, radius / 2);
    me.place = through.step(me.place, ahead(length), radius);
  }
}

const ahead = (length: number): Point => [me.place[0] + length * facing[0], me.place[1] + length * facing[1]];

function view(): Rect {
  const { width, height } = canvas;
  return [Math.round(me.place[0] - width / 2), Math.round(me.place[1] - height / 2), width, height];
}

function frame(now: number): void {
  if (socket.readyState > WebSocket.OPEN) return;
  requestAnimationFrame(frame);
  const seconds = Math.min((now - drawnAt) / 1000, longestFrameSeconds);
  drawnAt = now;
  if (!ground) return;
  fly(ground, seconds);
  if (performance.now() - toldAt > millisecondsBetweenMoves) tellPlace();
  const area = view();
  ground.update(area);
  pen.reset();
  pen.translate(-area[0], -area[1]);
  ground.draw(pen, area);
  for (const [number, place] of Object.entries<Point>({ ...players, [me.number]: me.place })) {
    pen.fillStyle = Number(number) === me.number ? "#5eead4" : "#f6a96b";
    pen.beginPath();
    pen.arc(...place, radius, 0, 2 * Math.PI);
    pen.fill();
  }
  const hash = ground.world.stateHash(area) ?? "on its way";
  show("place", `At ${me.place.map(Math.round).join(", ")}. The hash of the ground in view is ${hash}.`);
}

socket.addEventListener("message", receive);
socket.addEventListener("close", ({ reason }) =>
  show("status", `Disconnected: ${reason || "the server has gone"}. Reload to play again.`),
);
canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
  const scale = canvas.width / canvas.clientWidth;
  dig([view()[0] + offsetX * scale, view()[1] + offsetY * scale]);
});
addEventListener("keydown", (event) => {
  const direction = directions[event.key];
  if (direction) held.add(direction);
  else if (event.key === " ") dig(ahead(spadeLength));
  else return;
  event.preventDefault();
});
addEventListener("keyup", ({ key }) => held.delete(directions[key] as Point));
addEventListener("blur", () => held.clear());
requestAnimationFrame(frame);
