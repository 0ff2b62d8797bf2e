"""Options, brushes and queries in JavaScript: their TypeScript, and the glue behind it."""

from declarations import HIT, IMAGE, POINTS, Enum, Function, Library, Value, numbered
from for_keys import keys_of
from spelling import CPP_NOTICE, NOTICE, block_comment, camel, commas, lines, with_camel_names

HEADING = f"// {NOTICE}"
TYPES = {
    "bool": "boolean",
    "int": "number",
    "double": "number",
    "Point": "PointLike",
    "Emit": "readonly List[]",
    HIT: "Hit | null",
    "std::optional<Point>": "Point | null",
    "std::optional<double>": "number | null",
}


def words_type(enum: Enum) -> str:
    values = [each for each in enum.values if each.name != "automatic"]
    comment = " ".join(f"`{each.name}`: {each.comment}" for each in values if each.comment) or enum.comment
    words = " | ".join(f'"{each.name}"' for each in values)
    return f"{block_comment(comment)}\nexport type {'List' if enum.name == 'Emit' else enum.name} = {words};"


def option_member(option: Value) -> str:
    kind = TYPES.get(option.type, option.type).removesuffix(" | null")
    return f"{block_comment(option.comment)}\n{option.name}?: {kind};"


def brush_type(brush: Function) -> str:
    types = {POINTS: "readonly PointLike[]", IMAGE: "ByteImage"}
    members = [
        f"{key}: {types.get(each.type, 'number')}" for each, number in numbered(brush) for key in keys_of(each, number)
    ]
    return f'{block_comment(brush.comment)}\n| {{ shape: "{brush.name}"; {"; ".join(members)} }}'


def types_module(library: Library) -> str:
    return f"""{HEADING}
import type {{ ByteImage, PointLike }} from "./types.ts";

{lines(map(words_type, library.enums))}

/** Everything that decides the shapes. */
export interface Options {{
{lines(map(option_member, library.options), 2)}
}}

export type Brush =
{lines(map(brush_type, library.brushes), 2)};
"""


def query_method(query: Function) -> str:
    parameters = commas(
        f"{camel(each.name)}{'?' if each.default else ''}: {TYPES[each.type]}" for each in query.parameters
    )
    given = commas(["world: this.handle", *(camel(each.name) for each in query.parameters)])
    return f"""{block_comment(with_camel_names(query.comment))}
{camel(query.name)}({parameters}): {TYPES[query.result]} {{
  return this.handle.runtime.call("{camel(query.name)}", {{ {given} }}) as {TYPES[query.result]};
}}"""


def surface_module(library: Library) -> str:
    methods = lines(map(query_method, library.queries), 2, "\n\n")
    imports = [name for name in ("Hit", "Point") if any(f"{name} |" in TYPES[each.result] for each in library.queries)]
    return f"""{HEADING}
import {{ Resource }} from "./resource.ts";
import type {{ {commas([*imports, "PointLike"])} }} from "./types.ts";

/** The questions that a world answers about its outline, as of its latest commit. */
export abstract class Surface extends Resource {{
{methods}
}}
"""


def brush_members(brush: Function) -> str:
    steps = [f'edit.set("shape", Value::word("{brush.name}"));']
    for parameter, number in numbered(brush):
        values = {
            "Point": [f"brush.point({number}).x", f"brush.point({number}).y"],
            "double": [f"brush.length({number})"],
            POINTS: ["Value::points(brush.points)"],
            IMAGE: ["to_js(brush.stamp_image())"],
        }[parameter.type]
        steps += [f'edit.set("{key}", {value});' for key, value in zip(keys_of(parameter, number), values, strict=True)]
    return f"case Brush::Shape::{brush.name}:\n{lines([*steps, 'break;'], 2)}"


def query_call(query: Function) -> str:
    def taken(parameter: Value) -> str:
        arguments = commas(filter(None, [f'given["{camel(parameter.name)}"]', parameter.default]))
        return f"const auto {parameter.name} = as<{parameter.type}>({arguments});"

    answer = f"surface_in(given).{query.name}({commas(each.name for each in query.parameters)})"
    steps = lines([*map(taken, query.parameters), f"return to_js({answer});"], 2)
    return f'{{"{camel(query.name)}", [](Value given) {{\n{steps}\n}}}},'


def glue(library: Library) -> str:
    return f"""{CPP_NOTICE}
#include "calls.hpp"
#include "from_js.hpp"
#include "to_js.hpp"

namespace isohull::js {{

void add_brush(Value edit, const Brush& brush) {{
  switch (brush.shape) {{
{lines(map(brush_members, library.stored_brushes), 4)}
  }}
}}

constexpr auto calls_of_surfaces = std::to_array<Call>({{
{lines(map(query_call, library.queries), 2)}
}});

std::span<const Call> surface_calls() {{ return calls_of_surfaces; }}

}}  // namespace isohull::js
"""


def files(library: Library) -> dict[str, str]:
    return {
        "bindings/js/src/types.generated.ts": types_module(library),
        "bindings/js/src/surface.generated.ts": surface_module(library),
        "bindings/js/glue/calls.generated.cpp": glue(library),
    }
