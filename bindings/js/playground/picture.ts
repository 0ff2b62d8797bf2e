// From a file to pixels, or to an error that says what is wrong with it.
import decodePng from "@jsquash/png/decode.js";
import type { ByteImage, Image } from "isohull";

export interface Picture {
  name: string;
  /** RGBA, of 8 or 16 bits. */
  pixels: Image;
  /** The value of white and of opaque in those. */
  white: number;
  /** The same in 8 bits. */
  bytes: ByteImage;
  /** Whether the pixels are the file's own, and have not passed through a canvas. */
  isExact: boolean;
}

const mostPixels = 2 ** 25;
const longestSide = 16_384;

/** Where a PNG keeps these, in bytes. */
const pngHeader = { width: 16, height: 20, depth: 24, size: 33 };
export const whiteOf8Bits = 255;
const whiteOf16Bits = 65_535;

const damaged = "so it is damaged, cut short or too large for this browser.";
const foreign = "which this browser cannot read. Save it as PNG.";
const signatures: [start: RegExp, verdict: string][] = [
  [/^.PNG/s, `starts like a PNG but cannot be decoded, ${damaged}`],
  [/^\xff\xd8/, `starts like a JPEG but cannot be decoded, ${damaged}`],
  [/^(GIF8|BM|RIFF....WEBP)/s, `starts like an image but cannot be decoded, ${damaged}`],
  [/^(II[*+]|MM.[*+])/s, `is a TIFF, ${foreign}`],
  [/^P[1-6]\s/, `is a PBM, PGM or PPM, ${foreign}`],
  [/^8BPS/, `is a Photoshop file, ${foreign}`],
  [/^%PDF/, `is a PDF, ${foreign}`],
  [/^<(svg|\?xml)/, "is an SVG or other XML, and has no pixels. Save it as PNG."],
];

async function startOf(file: Blob, name: string): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.slice(0, pngHeader.size).arrayBuffer());
  } catch (cause) {
    throw new Error(`${name} cannot be opened. Is it a folder?`, { cause });
  }
}

function whyUnreadable(start: string): string {
  if (start === "") return "is empty.";
  const known = signatures.find(([signature]) => signature.test(start));
  return known?.[1] ?? "is not an image that this browser can read. Try a PNG, JPEG, WebP, GIF or BMP.";
}

export function contextOf(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error("This browser has no room for another canvas.");
  return context;
}

function checkSize(name: string, width: number, height: number): void {
  if (width * height <= mostPixels && Math.max(width, height) <= longestSide) return;
  throw new Error(
    `${name} is ${width} × ${height} px. This page takes up to 33 million pixels, and ${longestSide} a side. ` +
      "The command line takes more.",
  );
}

/** A canvas would keep only 8 bits, and round the colours of pixels that are not opaque. */
async function readPng(file: Blob, depth: number): Promise<Omit<Picture, "name">> {
  if (depth <= 8) {
    const pixels = await decodePng(await file.arrayBuffer());
    return { pixels, white: whiteOf8Bits, bytes: pixels, isExact: true };
  }
  const { data, width, height } = await decodePng(await file.arrayBuffer(), { bitDepth: 16 });
  // It rounds down, so that only what is wholly opaque stays so.
  const narrow = new Uint8Array(data.length).map(
    (_, index) => ((data[index] ?? 0) * whiteOf8Bits) / whiteOf16Bits,
  );
  const bytes = { data: narrow, width, height };
  return { pixels: { data, width, height }, white: whiteOf16Bits, bytes, isExact: true };
}

export async function readPicture(file: Blob, name: string): Promise<Picture> {
  const header = await startOf(file, name);
  const start = String.fromCharCode(...header);
  const refuse = (cause: unknown) => {
    throw new Error(`${name} ${whyUnreadable(start)}`, { cause });
  };
  if (/^.PNG.{8}IHDR/s.test(start) && header.length === pngHeader.size) {
    const numbers = new DataView(header.buffer);
    checkSize(name, numbers.getUint32(pngHeader.width), numbers.getUint32(pngHeader.height));
    return { name, ...(await readPng(file, numbers.getUint8(pngHeader.depth)).catch(refuse)) };
  }
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(refuse);
  try {
    const { width, height } = bitmap;
    checkSize(name, width, height);
    const context = contextOf(width, height);
    context.drawImage(bitmap, 0, 0);
    const pixels = context.getImageData(0, 0, width, height);
    return { name, pixels, white: whiteOf8Bits, bytes: pixels, isExact: false };
  } finally {
    bitmap.close();
  }
}
