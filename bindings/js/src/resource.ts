/// <reference lib="esnext.disposable" preserve="true" />
import type { Handle } from "./runtime.ts";

/** Owns memory in the module. The garbage collector frees that in the end, but cannot tell how much it is. */
export abstract class Resource {
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    this.handle = handle;
  }

  /** Frees the memory now. Any later use throws. */
  dispose(): void {
    this.handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** @internal Gives nothing for a value of another type, which the module then refuses. */
export function handleOf(resource: unknown): Handle | undefined {
  return resource instanceof Resource ? resource.handle : undefined;
}
