// The page's controls and read-outs.
import type { Options, OutlineStyle } from "isohull";
import type { Reading } from "./ground.ts";
import type { Toy } from "./simulation.ts";

const readings: Record<string, Reading> = {
  bright: { channel: "luma" },
  dark: { channel: "luma", invert: true },
  key: { key: "corner" },
};

export const element = (id: string) => document.getElementById(id) as HTMLElement;
export const input = (id: string) => element(id) as HTMLInputElement;
const chosen = (name: string) => (document.querySelector(`[name=${name}]:checked`) as HTMLInputElement).value;

export const tool = () => chosen("tool") as Toy | "dig" | "move";
export const reading = () => readings[input("solid").value] ?? {};
export const radius = () => input("radius").valueAsNumber;

export function options(): Pick<Options, "epsilon" | "outline" | "pixels_per_meter"> {
  return {
    epsilon: input("epsilon").valueAsNumber,
    outline: chosen("outline") as OutlineStyle,
    pixels_per_meter: input("scale").valueAsNumber,
  };
}

export function show(id: string, value: string | number): void {
  element(id).textContent = typeof value === "number" ? value.toLocaleString("en") : value;
}

export function showError(error: unknown): void {
  show("message", error instanceof Error ? error.message : String(error));
}

export function showSliderValues(): void {
  for (const output of document.querySelectorAll("output")) output.value = input(output.htmlFor.value).value;
  input("epsilon").disabled = chosen("outline") === "blocky";
}

export function suitRadiusTo({ width, height }: ImageData): void {
  const radiiAcross = 42;
  input("radius").valueAsNumber = Math.round(Math.max(width, height) / radiiAcross);
  showSliderValues();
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

export function download(name: string, json: unknown): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(json)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
