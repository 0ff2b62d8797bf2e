// The picture as it has been dug so far: its samples, and a canvas that shows them.
import type { ByteImage, ChannelOptions, Debris, Isohull, Point, Rect, World } from "isohull";
import { contextOf, type Picture } from "./picture.ts";

export type Reading = ChannelOptions & { invert?: boolean };

export interface Skin {
  canvas: HTMLCanvasElement;
  corner: Point;
}

/** A mask has no colours of its own that would show against the sky. */
const maskColour = [150, 108, 66];

export class Ground {
  readonly samples: ByteImage & { channel: string };
  readonly invert: boolean;
  readonly context: CanvasRenderingContext2D;
  readonly #colours: Uint8ClampedArray | null;

  constructor(isohull: Isohull, { pixels }: Picture, { invert = false, ...reading }: Reading) {
    this.samples = isohull.takeChannel(pixels, reading);
    this.invert = invert;
    this.#colours = this.samples.channel === "luma" ? null : pixels.data;
    this.context = contextOf(pixels.width, pixels.height);
    this.context.putImageData(this.#painted(this.samples, 0, 0), 0, 0);
  }

  update(world: World, areas: Rect[]): void {
    for (const area of areas) {
      const [left, top, width, height] = area;
      const part = world.read(area);
      for (let y = 0; y < height; ++y)
        this.samples.data.set(
          part.data.subarray(y * width, (y + 1) * width),
          (top + y) * this.samples.width + left,
        );
      this.context.putImageData(this.#painted(part, left, top), left, top);
    }
  }

  /** `corner` is where the top left of its samples was in the picture. */
  skinOf(debris: Debris, corner: Point): Skin {
    const context = contextOf(debris.samples.width, debris.samples.height);
    context.putImageData(this.#painted(debris.samples, Math.round(corner[0]), Math.round(corner[1])), 0, 0);
    return { canvas: context.canvas, corner };
  }

  #painted({ data, width, height }: ByteImage, left: number, top: number): ImageData {
    const image = new ImageData(width, height);
    const [colours, out, flip] = [this.#colours ?? maskColour, image.data, this.invert ? 255 : 0];
    for (let y = 0, index = 0; y < height; ++y) {
      for (let x = 0; x < width; ++x, ++index) {
        const pixel = this.#colours ? 4 * ((top + y) * this.samples.width + left + x) : 0;
        for (let colour = 0; colour < 3; ++colour) out[4 * index + colour] = colours[pixel + colour] ?? 0;
        out[4 * index + 3] = (data[index] ?? 0) ^ flip;
      }
    }
    return image;
  }
}
