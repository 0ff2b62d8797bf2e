// The page's controls and read-outs.
import type { ImageOptions, OutlineStyle } from "isohull";
import { type Picture, whiteOf8Bits } from "./picture.ts";

type Reading = Pick<ImageOptions, "channel" | "key" | "invert" | "level">;

const hints = {
  dig: "Drag to dig. What you cut loose falls.",
  blast: "Press to blast a crater, or to shatter a piece.",
  ball: "Press to drop a ball.",
  crate: "Press to drop a crate.",
  move: "Drag to move. Scroll or pinch to zoom.",
};

const readings: Record<string, Reading> = {
  bright: { channel: "luma" },
  dark: { channel: "luma", invert: true },
  key: { key: "corner" },
};

export const element = (id: string) => document.getElementById(id) as HTMLElement;
export const input = (id: string) => element(id) as HTMLInputElement;
const chosen = (name: string) => (document.querySelector(`[name=${name}]:checked`) as HTMLInputElement).value;

export const tool = () => chosen("tool") as keyof typeof hints;
export const reading = (): Reading => ({
  ...readings[input("solid").value],
  level: input("level").valueAsNumber,
});
export const radius = () => input("radius").valueAsNumber;

export function options() {
  return {
    epsilon: input("epsilon").valueAsNumber,
    outline: chosen("outline") as OutlineStyle,
    pixels_per_meter: input("scale").valueAsNumber,
  };
}

export function show(id: string, value: string | number): void {
  element(id).textContent = typeof value === "number" ? value.toLocaleString("en") : value;
}

/** An empty one takes the last away. */
export function showMessage(text: string): void {
  const hadFocus = element("notice").contains(document.activeElement);
  show("message", text);
  if (hadFocus && text === "") element("open").focus();
}

export function showError(error: unknown): void {
  showMessage(error instanceof Error ? error.message : String(error));
}

/** Shows whatever goes wrong, until it is dismissed. */
export function watchErrors(): void {
  addEventListener("error", (event) => showError(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    showError(event.reason);
  });
  element("dismiss").addEventListener("click", () => showMessage(""));
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") showMessage("");
  });
}

export function showSettings(): void {
  for (const output of document.querySelectorAll("output")) output.value = input(output.htmlFor.value).value;
  input("epsilon").disabled = chosen("outline") === "blocky";
  show("hint", hints[tool()]);
}

/** The level is in the picture's own values, but a colour key always gives bytes. */
export function suitLevelTo({ white }: Picture, keepsChoice = true): void {
  const max = String(reading().key ? whiteOf8Bits : white);
  if (keepsChoice && input("level").max === max) return;
  Object.assign(input("level"), { max, valueAsNumber: Number(max) / 2 });
  showSettings();
}

export function suitSlidersTo(picture: Picture): void {
  const { width, height } = picture.pixels;
  const radiiAcross = 42;
  input("radius").valueAsNumber = Math.round(Math.max(width, height) / radiiAcross);
  suitLevelTo(picture, false);
}

/** From the button, a drop or a paste. */
export function watchFiles(open: (file: File) => void): void {
  const take = (files: FileList | null | undefined) => {
    if (files?.[0]) open(files[0]);
  };
  element("open").addEventListener("click", () => input("file").click());
  input("file").addEventListener("change", () => {
    take(input("file").files);
    input("file").value = "";
  });
  addEventListener("paste", (event) => take(event.clipboardData?.files));
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take(event.dataTransfer?.files);
    });
  }
}

export function download(name: string, json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
