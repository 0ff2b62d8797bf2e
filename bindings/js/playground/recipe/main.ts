// The playground's second view: a recipe, and the endless world that it makes.
import { type ByteImage, load, type NamedMaterial } from "isohull";
import { generateCommand } from "../command.ts";
import {
  download,
  element,
  input,
  show,
  showError,
  showMessage,
  watchErrors,
  watchFiles,
} from "../controls.ts";
import { readPicture } from "../picture.ts";
import { Editor, seed } from "./editor.ts";
import { withRecipe } from "./source.ts";
import { steer } from "./steering.ts";
import { WorldWindow } from "./window.ts";

/** The largest world that there can be. */
const reach = 2 ** 21;
const bounds = { x: -reach, y: -reach, width: 2 * reach, height: 2 * reach };
const mostRecipeBytes = 2 ** 21;

function showMaterials(materials: readonly NamedMaterial[]): void {
  const items = materials.map(({ name, colour }) => {
    const item = Object.assign(document.createElement("li"), { textContent: name });
    item.style.setProperty("--colour", `rgb(${colour.slice(0, 3).join(" ")})`);
    return item;
  });
  element("materials").replaceChildren(...items);
}

/** A page learns only a file's name, so that stands for every path in the recipe that ends with it. */
function picturesFor(recipe: object, files: Map<string, ByteImage>): Record<string, ByteImage> {
  const pictures: Record<string, ByteImage> = {};
  JSON.stringify(recipe, (key, value: unknown) => {
    if (key !== "picture" || typeof value !== "string") return value;
    const image = files.get(value.slice(value.lastIndexOf("/") + 1));
    if (image) pictures[value] = image;
    return value;
  });
  return pictures;
}

watchErrors();
const [isohull, editor] = await Promise.all([load(), Editor.start()]);
const canvas = element("stage") as HTMLCanvasElement;
const view = new WorldWindow(canvas);
const files = new Map<string, ByteImage>();

/** After a mistake, the last good world stays in view. */
function generate(): void {
  try {
    const landscape = { ...bounds, seed: seed() };
    const world = withRecipe(editor.text, (recipe) =>
      isohull.generatedWorld(
        { ...landscape, recipe, pictures: picturesFor(recipe, files) },
        { emit: ["chains"] },
      ),
    );
    view.chunks.show(world);
    view.redraw();
    showMaterials(world.materials);
    show("command", generateCommand(editor.name, landscape.seed));
    editor.showMistake();
  } catch (error) {
    editor.showMistake(error as Error);
  }
}

async function open(file: File): Promise<void> {
  if (!/\.jsonc?$/i.test(file.name)) {
    files.set(file.name, (await readPicture(file, file.name)).bytes);
    showMessage(`A structure can now have "picture": ${JSON.stringify(file.name)}.`);
  } else if (file.size > mostRecipeBytes) {
    throw new Error(`${file.name} is too large. This page takes recipes of up to 2 MiB.`);
  } else {
    editor.add(file.name, await file.text());
    showMessage("");
  }
  generate();
}

const on = (id: string, type: string, act: (event: Event) => void) => element(id).addEventListener(type, act);
on("text", "input", () => {
  generate();
  editor.keepDraft();
});
on("seed", "input", generate);
on("name", "change", () => {
  editor.showChosen();
  view.goHome();
  generate();
});
on("revert", "click", () => {
  editor.revert();
  generate();
});
on("start", "submit", (event) => event.preventDefault());
on("outlines", "change", () => view.showOutlines(input("outlines").checked));
on("download", "click", () => download(editor.name, editor.text));
watchFiles((file) => void open(file).catch(showError));
steer(view, canvas);
showMessage("");
generate();
