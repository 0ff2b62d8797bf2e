// Where the bytes of a world file come from.

export interface RangeReply {
  /** Where its bytes start in the file. */
  offset: number;
  bytes: Uint8Array;
  file_size: number;
  /** Any text that changes when the file does. Without it, only the size tells that. */
  version?: string;
}

export interface RangeSource {
  /** For messages. */
  name: string;
  /** Gives fewer bytes only where the file ends. Several reads may be under way at once. */
  read(offset: number, size: number): Promise<RangeReply>;
}

const wholeFile = 200;
const partOfFile = 206;

/** Where a reply's bytes lie in the file. */
function placeOf({ status, headers }: Response, size: number): { offset: number; file_size: number } {
  if (status === wholeFile) {
    const file_size = Number(headers.get("Content-Length") ?? Infinity);
    if (file_size > size || headers.has("Content-Encoding"))
      throw new Error("the host ignores ranges, and would send the whole file");
    return { offset: 0, file_size };
  }
  if (status !== partOfFile) throw new Error(`the host answered ${status}`);
  const numbers = /^bytes (\d+)-\d+\/(\d+)$/.exec(headers.get("Content-Range") ?? "");
  if (!numbers) {
    throw new Error(
      "the reply has no Content-Range with the file's size; another origin must list it in Access-Control-Expose-Headers",
    );
  }
  return { offset: Number(numbers[1]), file_size: Number(numbers[2]) };
}

/** A file on a web host. `init` goes to each `fetch`, such as for headers or a signal. */
export function fetchRanges(address: string | URL, init: RequestInit = {}): RangeSource {
  async function read(offset: number, size: number): Promise<RangeReply> {
    const headers = new Headers(init.headers);
    headers.set("Range", `bytes=${offset}-${offset + size - 1}`);
    // A browser's cache could go on giving ranges of an earlier file.
    const response = await fetch(address, { cache: "no-store", ...init, headers });
    try {
      return {
        ...placeOf(response, size),
        version: response.headers.get("ETag") ?? response.headers.get("Last-Modified") ?? "",
        bytes: new Uint8Array(await response.arrayBuffer()),
      };
    } finally {
      if (!response.bodyUsed) await response.body?.cancel();
    }
  }
  return { name: String(address), read };
}
