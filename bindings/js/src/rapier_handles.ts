// Rapier's handle is a double whose bits are an index and a generation. isohull's is a whole number.

const rapierHandle = new Float64Array(1);
const words = new Uint32Array(rapierHandle.buffer);
const [indices, generations] = [2 ** 24, 2 ** 28];

/** @internal */
export function handleOf({ handle }: { handle: number }): number {
  rapierHandle[0] = handle;
  const [index = 0, generation = 0] = words;
  return 1 + index + indices * (generation % generations);
}

/** @internal Rapier looks an object up by its index alone. */
export function slotOf(handle: number): number {
  words.set([(handle - 1) % indices, 0]);
  return rapierHandle[0] as number;
}
