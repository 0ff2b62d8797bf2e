// A recipe's text: reading it, and finding the place that a message names.
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";

export interface Stretch {
  offset: number;
  length: number;
}

export class Mistake extends Error {
  readonly place: Stretch | undefined;

  constructor(message: string, place: Stretch | undefined) {
    super(message);
    this.place = place;
  }
}

/** As on the command line, it may have comments, but no key twice. */
function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors);
  const [first] = errors;
  if (first) {
    const words = printParseErrorCode(first.error).replaceAll(/(?<=.)[A-Z]/g, " $&");
    throw new Mistake(`This is not JSON: ${words.toLowerCase()}`, first);
  }
  requireUniqueKeys(tree as Node);
  return tree as Node;
}

function requireUniqueKeys(node: Node): void {
  const keys = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === "property" ? child.children?.[0] : undefined;
    if (key && keys.has(key.value)) throw new Mistake(`the key "${String(key.value)}" comes twice`, key);
    keys.add(key?.value);
    requireUniqueKeys(child);
  }
}

/** The engine's messages start with a path, such as `materials[2].where: `. This is as much of it as exists. */
function nodeNamedBy(message: string, tree: Node): Node | undefined {
  const path = message.slice(0, Math.max(message.indexOf(": "), 0));
  let node: Node | undefined;
  for (const [key, index] of path.matchAll(/\[(\d+)\]|[^.[]+/g)) {
    const child = findNodeAtLocation(node ?? tree, [index === undefined ? key : Number(index)]);
    if (!child) break;
    node = child;
  }
  return node;
}

/** Gives the parsed text to `use`. What either of them refuses becomes a `Mistake`. */
export function withRecipe<T>(text: string, use: (recipe: object) => T): T {
  const tree = treeOf(text);
  try {
    return use(getNodeValue(tree) as object);
  } catch (error) {
    const { message } = error as Error;
    throw new Mistake(message, nodeNamedBy(message, tree));
  }
}

/** From 1. */
export const lineOf = (text: string, { offset }: Stretch) => text.slice(0, offset).split("\n").length;
