// Unpacks the zstd of world files and messages. tools/web.sh bundles the library with the package.
import { decompress } from "fzstd";

/** @internal It takes no memory but `content`, whatever the frame claims. */
export function unpack(frame: Uint8Array, content: Uint8Array): boolean {
  try {
    return decompress(frame, content) === content;
  } catch {
    return false;
  }
}
