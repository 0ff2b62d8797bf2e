// The recipe's text, its drafts and its mistakes.
import { element, input, show } from "../controls.ts";
import { lineOf, Mistake, type Stretch } from "./source.ts";

/** Drafts and opened files last as long as the tab, so choosing another recipe or reloading loses nothing. */
const [draftPrefix, filePrefix] = ["draft:", "file:"];
const linesAboveMistake = 3;

export class Editor {
  readonly #text = element("text") as HTMLTextAreaElement;
  readonly #names = element("name") as HTMLSelectElement;
  readonly #originals = new Map<string, string>();
  readonly #button = element("show-mistake");
  #place: Stretch | undefined;

  static async start(): Promise<Editor> {
    const editor = new Editor();
    for (const { value: name } of editor.#names.options) {
      const response = await fetch(`recipes/${name}`);
      if (!response.ok) throw new Error(`cannot load ${name}: the server answered ${response.status}`);
      editor.#originals.set(name, await response.text());
    }
    for (const [key, text] of Object.entries(sessionStorage) as [string, string][]) {
      if (key.startsWith(filePrefix)) editor.#list(key.slice(filePrefix.length), text);
    }
    editor.#button.addEventListener("click", () => editor.#selectMistake());
    editor.showChosen();
    return editor;
  }

  get name(): string {
    return this.#names.value;
  }

  get text(): string {
    return this.#text.value;
  }

  showChosen(): void {
    this.#text.value =
      sessionStorage.getItem(draftPrefix + this.name) ?? this.#originals.get(this.name) ?? "";
    this.#text.setSelectionRange(0, 0);
    this.#text.scrollTo(0, 0);
  }

  keepDraft(): void {
    sessionStorage.setItem(draftPrefix + this.name, this.text);
  }

  revert(): void {
    sessionStorage.removeItem(draftPrefix + this.name);
    this.showChosen();
  }

  /** A file whose name is taken gets a number. */
  add(fileName: string, text: string): void {
    let name = fileName;
    for (let number = 2; this.#originals.has(name); ++number)
      name = fileName.replace(/(\.\w+)?$/, `-${number}$&`);
    sessionStorage.setItem(filePrefix + name, text);
    this.#list(name, text);
    this.#names.value = name;
    this.showChosen();
  }

  /** No error takes the last one away. */
  showMistake(error?: Error): void {
    this.#place = error instanceof Mistake ? error.place : undefined;
    show("mistake", error?.message ?? "");
    this.#text.ariaInvalid = String(error instanceof Mistake);
    input("seed").ariaInvalid = String(error instanceof BadSeed);
    this.#button.hidden = !this.#place;
    if (this.#place) this.#button.textContent = `Line ${lineOf(this.text, this.#place)}`;
  }

  #list(name: string, text: string): void {
    this.#originals.set(name, text);
    this.#names.add(new Option(name, name));
  }

  #selectMistake(): void {
    if (!this.#place) return;
    const { offset, length } = this.#place;
    this.#text.focus();
    this.#text.setSelectionRange(offset, offset + length);
    const lineHeight = parseFloat(getComputedStyle(this.#text).lineHeight);
    this.#text.scrollTop = (lineOf(this.text, this.#place) - 1 - linesAboveMistake) * lineHeight;
  }
}

class BadSeed extends Error {}

export function seed(): bigint {
  const digits = input("seed").value.trim();
  if (!/^\d+$/.test(digits) || BigInt.asUintN(64, BigInt(digits)) !== BigInt(digits))
    throw new BadSeed("The seed must be a whole number from 0 to 18446744073709551615.");
  return BigInt(digits);
}
