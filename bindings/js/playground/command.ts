// The command line that gives the page's shapes.

/** For a POSIX shell. */
function quoted(word: string): string {
  return /^[\w.,/-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** Each option is a flag of the same name. */
export function commandFor(file: string, options: object): string {
  const flags = Object.entries(options).flatMap(([name, value]: [string, unknown]) => {
    const flag = `--${name.replaceAll("_", "-")}`;
    return value === true ? [flag] : [flag, String(value)];
  });
  const path = file.startsWith("-") ? `./${file}` : file;
  return ["isohull", "bake", path, ...flags].map(quoted).join(" ");
}
