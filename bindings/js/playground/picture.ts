// From a file to pixels, or to an error that says what is wrong with it.

export interface Picture {
  name: string;
  pixels: ImageData;
}

const mostPixels = 2 ** 25;
const longestSide = 16_384;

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

async function whyUnreadable(file: Blob): Promise<string> {
  const bytes = await file
    .slice(0, 16)
    .arrayBuffer()
    .catch(() => null);
  if (!bytes) return "cannot be opened. Is it a folder?";
  if (file.size === 0) return "is empty.";
  const start = String.fromCharCode(...new Uint8Array(bytes));
  const known = signatures.find(([signature]) => signature.test(start));
  return known?.[1] ?? "is not an image that this browser can read. Try a PNG, JPEG, WebP, GIF or BMP.";
}

export function contextOf(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error("This browser has no room for another canvas.");
  return context;
}

export async function readPicture(file: Blob, name: string): Promise<Picture> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(async () => {
    throw new Error(`${name} ${await whyUnreadable(file)}`);
  });
  try {
    const { width, height } = bitmap;
    if (width * height > mostPixels || Math.max(width, height) > longestSide) {
      throw new Error(
        `${name} is ${width} × ${height} px. This page takes up to 33 million pixels, and ${longestSide} a side. ` +
          "The command line takes more.",
      );
    }
    const context = contextOf(width, height);
    context.drawImage(bitmap, 0, 0);
    return { name, pixels: context.getImageData(0, 0, width, height) };
  } finally {
    bitmap.close();
  }
}
