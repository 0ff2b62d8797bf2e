import { IsohullError } from "./error.ts";
import { Isohull } from "./isohull.ts";
import { Runtime } from "./runtime.ts";

export type { Breakage, Debris } from "./debris.ts";
export { type ErrorCode, IsohullError } from "./error.ts";
export type { Isohull } from "./isohull.ts";
export type { BasicLockstepScene, LockstepSettings } from "./lockstep.ts";
export { fetchRanges, type RangeReply, type RangeSource } from "./ranges.ts";
export type { WorldReader } from "./reader.ts";
export type { BasicScene, Piece, SceneEvent, SceneSnapshot } from "./scene.ts";
export type * from "./types.ts";
export type { JoinOptions, MessageLimits, Severed, Snapshot, World } from "./world.ts";

async function read(address: string | URL): Promise<BufferSource> {
  const isInNode = typeof process === "object" && "versions" in process && "node" in process.versions;
  if (isInNode && !/^(https?|data|blob):/.test(String(address))) {
    const files = ["node:fs", "promises"].join("/"); // In parts, so that bundlers for browsers leave it alone.
    const { readFile } = (await import(
      /* @vite-ignore */ /* webpackIgnore: true */ files
    )) as typeof import("node:fs/promises");
    return readFile(String(address).startsWith("file:") ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Starts an engine with a memory of its own. Call it once, and keep the result.
 * @param wasm The address or the content of isohull.wasm, if that is not beside this script.
 */
export async function load(
  wasm: string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module = new URL(
    "./isohull.wasm",
    import.meta.url,
  ),
): Promise<Isohull> {
  const isAddress = typeof wasm === "string" || wasm instanceof URL;
  try {
    const content: unknown = isAddress ? await read(wasm) : wasm;
    const module =
      content instanceof WebAssembly.Module ? content : await WebAssembly.compile(content as BufferSource);
    return new Isohull(await Runtime.start(module));
  } catch (cause) {
    const what = isAddress ? String(wasm) : "isohull.wasm";
    throw new IsohullError("unsupported", `cannot load ${what}: ${(cause as Error).message}`, { cause });
  }
}
