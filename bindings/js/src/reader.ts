import { IsohullError } from "./error.ts";
import type { RangeReply, RangeSource } from "./ranges.ts";
import { Resource } from "./resource.ts";
import type { Handle, Runtime } from "./runtime.ts";
import type { Rect } from "./types.ts";
import { World, type WorldData } from "./world.ts";

interface ByteRange {
  offset: number;
  size: number;
}

/** A world file that is read range by range. A call that needs bytes which were not fetched throws `io`. */
export class WorldReader extends Resource {
  readonly #source: RangeSource;
  /** Fetches take turns, so that no bytes are asked for twice. */
  #latest: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(runtime: Runtime, source: RangeSource) {
    super(runtime.call("expectFile", { name: source.name }) as Handle);
    this.#source = source;
  }

  /**
   * Fetches what its worlds need to load or edit the area. A failed, short or changed reply throws `io`, and is
   * not used. You may then try again, or if the file has changed, open it again.
   */
  fetch(area: Rect): Promise<void> {
    const fetched = this.#latest.then(() => this.#fetchNow(area));
    this.#latest = fetched.catch(() => undefined);
    return fetched;
  }

  /** Makes a world with nothing loaded, which has the file's live debris. It outlasts the reader. */
  world(): World {
    return new World(this.#call("worldOfReader") as WorldData);
  }

  /** Frees the fetched bytes, which are otherwise kept. Loaded tiles stay. */
  forget(): void {
    this.#call("forgetRanges");
  }

  async #fetchNow(area: Rect): Promise<void> {
    const missing = () => this.#call("missingRanges", { area }) as ByteRange[];
    for (let ranges = missing(); ranges.length > 0; ranges = missing()) {
      await Promise.all(
        ranges.map(async (asked) => this.#call("supplyRange", { asked, reply: await this.#read(asked) })),
      );
    }
  }

  async #read({ offset, size }: ByteRange): Promise<RangeReply> {
    try {
      return await this.#source.read(offset, size);
    } catch (cause) {
      const problem = cause instanceof Error ? cause.message : String(cause);
      throw new IsohullError("io", `${this.#source.name}: ${problem}`, { cause });
    }
  }

  #call(name: string, given: object = {}): unknown {
    return this.handle.runtime.call(name, { reader: this.handle, ...given });
  }
}
