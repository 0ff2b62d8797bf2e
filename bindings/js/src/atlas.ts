// The JSON of TexturePacker, as a hash, an array or Phaser's list of textures, and that of Aseprite.
import { IsohullError } from "./error.ts";
import type { Rect } from "./types.ts";

/** As `FramePlace` in C++. */
interface Place {
  name: string;
  rect: Rect;
  rotated: boolean;
  untrimmed?: Rect;
}

type Members = Partial<Record<string, unknown>>;

function refuse(problem: string): never {
  throw new IsohullError("invalid_argument", problem);
}

function membersOf(value: unknown, what: string): Members {
  return typeof value === "object" && value !== null ? value : refuse(`${what} must be an object`);
}

function placeOf(name: string, frame: Members): Place {
  const whole = (part: string, key: string): number => {
    const number = membersOf(frame[part], `"${part}" of frame "${name}"`)[key];
    return Number.isInteger(number)
      ? (number as number)
      : refuse(`"${part}" of frame "${name}" needs a whole number "${key}"`);
  };
  const rect: Rect = [whole("frame", "x"), whole("frame", "y"), whole("frame", "w"), whole("frame", "h")];
  const place: Place = { name, rect, rotated: Boolean(frame.rotated) };
  if (frame.trimmed !== false && frame.spriteSourceSize && frame.sourceSize) {
    const [x, y] = [whole("spriteSourceSize", "x"), whole("spriteSourceSize", "y")];
    place.untrimmed = [-x, -y, whole("sourceSize", "w"), whole("sourceSize", "h")];
  }
  return place;
}

function pageOf(atlas: Members, picture: string | undefined): Members {
  if (!Array.isArray(atlas.textures)) return atlas;
  const pages = atlas.textures.map((texture) => membersOf(texture, "a texture"));
  const page = pages.length === 1 ? pages[0] : pages.find(({ image }) => image === picture);
  return (
    page ??
    refuse(`name must be that of one of the atlas's textures: ${pages.map(({ image }) => image).join(", ")}`)
  );
}

export function framesOfAtlas(atlas: unknown, picture: string | undefined): Place[] {
  const frames = membersOf(pageOf(membersOf(atlas, "atlas"), picture).frames, `"frames" of the atlas`);
  return Object.entries(frames).map(([key, value]) => {
    const frame = membersOf(value, `frame "${key}"`);
    const { filename } = frame;
    return placeOf(Array.isArray(frames) && typeof filename === "string" && filename ? filename : key, frame);
  });
}
