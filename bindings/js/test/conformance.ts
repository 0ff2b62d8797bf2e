// JavaScript's answers. tests/conformance/run.py describes them.
import { readFileSync } from "node:fs";
import { type Channel, type Image, type ImageOptions, IsohullError, load } from "isohull";

const isohull = await load();
const arrays = { uint8: Uint8Array, uint16: Uint16Array, float32: Float32Array };

function answer(image: Image, options: ImageOptions, atlasFile: string | undefined): string {
  try {
    if (!atlasFile) return isohull.bake(image, options).hash;
    const atlas = JSON.parse(readFileSync(atlasFile, "utf8")) as object;
    const { frames } = isohull.sprites(image, { ...options, atlas });
    return frames.map(({ hash }) => hash).join(",");
  } catch (error) {
    if (error instanceof IsohullError) return `error: ${error.message}`;
    throw error;
  }
}

for (const line of readFileSync("cases.txt", "utf8").trim().split("\n")) {
  const words = line.split(" ").map((word) => (word === "-" ? undefined : word));
  const [name = "", type = "", width, height, , channel, key, level, nodata, , atlas] = words;
  if (!(type in arrays)) continue;
  const data = new arrays[type as keyof typeof arrays](
    Uint8Array.from(readFileSync(`${name}.pixels`)).buffer,
  );
  const options: ImageOptions = {
    ...(channel && { channel: channel as Channel }),
    ...(key && { key }),
    ...(level && { level: Number(level) }),
    ...(nodata && { nodata: Number(nodata) }),
  };
  console.log(name, "pixels", answer({ data, width: Number(width), height: Number(height) }, options, atlas));
}
