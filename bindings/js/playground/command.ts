// The command lines that give what a page shows.

/** For a POSIX shell. */
function quoted(word: string): string {
  return /^[\w.,/-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

const pathOf = (file: string) => (file.startsWith("-") ? `./${file}` : file);

/** Each option is a flag of the same name. */
export function commandFor(file: string, options: object): string {
  const flags = Object.entries(options).flatMap(([name, value]: [string, unknown]) => {
    const flag = `--${name.replaceAll("_", "-")}`;
    return value === true ? [flag] : [flag, String(value)];
  });
  return ["isohull", "bake", pathOf(file), ...flags].map(quoted).join(" ");
}

export function generateCommand(recipe: string, seed: bigint): string {
  return `isohull generate --recipe ${quoted(pathOf(recipe))} --seed ${seed} --size 4096x2048 -o world.ihw`;
}
