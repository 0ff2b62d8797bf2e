// Lets the module read and make JavaScript values. glue/value.hpp is the other side of this file.
import { type ErrorCode, IsohullError } from "./error.ts";
import { unpack } from "./zstd.ts";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(top: number): void;
  listCalls(): number;
  run(call: number, given: number): number;
  release(native: number): void;
}

const unitsPerPixel = 256;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The numbers of `Kind`. */
const kinds = { missing: 0, boolean: 1, number: 2, bigint: 3, text: 4, list: 5, object: 9, other: 10 };
/** By name, because an array from another frame or realm is no instance of this one's classes. */
const kindsOfArrays: Partial<Record<string, number>> = {
  Uint8Array: 6,
  Uint8ClampedArray: 6,
  Uint16Array: 7,
  Float32Array: 8,
};

function kindOf(value: unknown): number {
  if (value === undefined || value === null) return kinds.missing;
  if (typeof value === "number") return kinds.number;
  if (typeof value === "string") return kinds.text;
  if (typeof value === "boolean") return kinds.boolean;
  if (typeof value === "bigint") return kinds.bigint;
  if (Array.isArray(value)) return kinds.list;
  if (ArrayBuffer.isView(value))
    return kindsOfArrays[(value as Uint8Array)[Symbol.toStringTag]] ?? kinds.other;
  return typeof value === "object" ? kinds.object : kinds.other;
}

/** @internal Owns an object in the module's memory, until it is disposed or collected. */
export class Handle {
  readonly runtime: Runtime;
  address: number;

  constructor(runtime: Runtime, address: number) {
    this.runtime = runtime;
    this.address = address;
    runtime.collector.register(this, address, this);
  }

  dispose(): void {
    this.runtime.collector.unregister(this);
    this.runtime.release(this.address);
    this.address = 0;
  }
}

/** @internal */
export class Runtime {
  readonly collector = new FinalizationRegistry<number>((address) => this.release(address));
  #exports!: Exports;
  #calls!: Record<string, number>;
  #heap = new Uint8Array();
  /** The values of the call that is under way, after four constants. */
  readonly #slots: unknown[] = [undefined, null, false, true];
  readonly #words = new Map<number, string>();

  static async start(module: WebAssembly.Module): Promise<Runtime> {
    const runtime = new Runtime();
    const instance = await WebAssembly.instantiate(module, {
      isohull: { ...runtime.#readers(), ...runtime.#makers() },
      env: { emscripten_notify_memory_growth: () => runtime.#viewMemory() },
      wasi_snapshot_preview1: { clock_time_get: () => 0 },
    });
    runtime.#exports = instance.exports as unknown as Exports;
    runtime.#viewMemory();
    runtime.#exports._initialize();
    runtime.#calls = runtime.#slots[runtime.#exports.listCalls()] as Record<string, number>;
    return runtime;
  }

  /** Runs one of glue/calls.hpp. */
  call(name: string, given: object): unknown {
    const slotCount = this.#slots.length;
    const stackTop = this.#exports.emscripten_stack_get_current();
    try {
      const slot = this.#exports.run(this.#calls[name] as number, this.#keep(given));
      if (slot >= 0) return this.#slots[slot];
      const { code, message } = this.#slots[-slot] as { code: ErrorCode; message: string };
      throw new IsohullError(code, message);
    } finally {
      this.#slots.length = slotCount;
      this.#exports._emscripten_stack_restore(stackTop); // A caller's getter may have thrown through the module.
    }
  }

  release(address: number): void {
    this.#exports.release(address);
  }

  #viewMemory(): void {
    this.#heap = new Uint8Array(this.#exports.memory.buffer);
  }

  #keep(value: unknown): number {
    return this.#slots.push(value) - 1;
  }

  #text(address: number, size: number): string {
    return decoder.decode(this.#heap.subarray(address, address + size));
  }

  #word(address: number, size: number): string {
    let word = this.#words.get(address);
    if (word === undefined) this.#words.set(address, (word = this.#text(address, size)));
    return word;
  }

  #readers() {
    const slots = this.#slots;
    return {
      kind: (slot: number) => kindOf(slots[slot]),
      toNumber: (slot: number) => Number(slots[slot]),
      toBigint: (slot: number) => slots[slot],
      toUtf8: (slot: number) => this.#keep(encoder.encode(slots[slot] as string)),
      toNative: (slot: number) => {
        const handle = slots[slot];
        return handle instanceof Handle && handle.runtime === this ? handle.address : 0;
      },
      length: (slot: number) => Math.min((slots[slot] as ArrayLike<unknown>).length, 2 ** 32 - 1),
      keys: (slot: number) => this.#keep(Object.keys(slots[slot] as object)),
      values: (slot: number) => this.#keep(Object.values(slots[slot] as object)),
      member: (slot: number, key: number, size: number) =>
        this.#keep((slots[slot] as Record<string, unknown>)[this.#word(key, size)]),
      item: (slot: number, index: number) => this.#keep((slots[slot] as unknown[])[index]),
      invoke: (slot: number, key: number, size: number, given: number) => {
        const object = slots[slot] as Record<string, () => unknown>;
        const method = object[this.#word(key, size)] as () => unknown;
        return this.#keep(Reflect.apply(method, object, slots[given] as unknown[]));
      },
      copy: (slot: number, first: number, address: number, size: number) => {
        const { buffer, byteOffset } = slots[slot] as ArrayBufferView;
        this.#heap.set(new Uint8Array(buffer, byteOffset + (first >>> 0), size), address);
      },
      unpack: (frame: number, frameSize: number, content: number, size: number) =>
        unpack(this.#heap.subarray(frame, frame + frameSize), this.#heap.subarray(content, content + size)),
    };
  }

  #makers() {
    const slots = this.#slots;
    return {
      number: (number: number) => this.#keep(number),
      bigint: (bits: bigint) => this.#keep(BigInt.asUintN(64, bits)),
      digest: (bits: bigint) => this.#keep(BigInt.asUintN(64, bits).toString(16).padStart(16, "0")),
      word: (address: number, size: number) => this.#keep(this.#word(address, size)),
      text: (address: number, size: number) => this.#keep(this.#text(address, size)),
      bytes: (address: number, size: number) => this.#keep(this.#heap.slice(address, address + size)),
      pair: (x: number, y: number) => this.#keep([x, y]),
      points: (address: number, count: number) => {
        const units = new DataView(this.#heap.buffer, address);
        const points = new Array<number[]>(count);
        for (let index = 0; index < count; ++index) {
          points[index] = [
            units.getInt32(8 * index, true) / unitsPerPixel,
            units.getInt32(8 * index + 4, true) / unitsPerPixel,
          ];
        }
        return this.#keep(points);
      },
      handle: (address: number) => this.#keep(new Handle(this, address)),
      list: () => this.#keep([]),
      object: () => this.#keep({}),
      set: (slot: number, key: number, size: number, value: number) => {
        (slots[slot] as Record<string, unknown>)[this.#word(key, size)] = slots[value];
      },
      setItem: (slot: number, index: number, value: number) => {
        (slots[slot] as Record<number, unknown>)[index] = slots[value];
      },
      push: (slot: number, item: number) => (slots[slot] as unknown[]).push(slots[item]),
    };
  }
}
