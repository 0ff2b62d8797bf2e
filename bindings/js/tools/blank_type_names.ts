// blank_type_names.ts LINKED.wasm OUT.wasm: overwrites the mangled names of C++ types with zeros, which saves 4 KB.
// Casts and exceptions compare only the addresses of those names, and nothing in the module prints one.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

/** A whole C string that names a type in the namespace isohull, or one that is made of such a type. */
const mangledName = /(?<=\0)[NZ][\w$]*7isohull[\w$]+(?=\0)/g;

const [, , linked, out] = process.argv;
assert.ok(linked && out, "Usage: blank_type_names.ts LINKED.wasm OUT.wasm");
const blanked = readFileSync(linked, "latin1").replaceAll(mangledName, (name) => "\0".repeat(name.length));
writeFileSync(out, blanked, "latin1");
