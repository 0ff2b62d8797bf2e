"""Brushes as objects with keys, which the lines of an edits file and JavaScript's edits both are."""

from declarations import IMAGE, POINTS, Function, Library, Value, numbered
from spelling import CPP_NOTICE, commas, lines

READERS = {"Point": "point", "double": "number", "int": "whole", POINTS: "points", IMAGE: "image"}


def keys_of(parameter: Value, number: int) -> list[str]:
    """The first point is x and y, the second x2 and y2, and so on."""
    if parameter.type == "Point":
        return [axis + (str(number + 1) if number > 0 else "") for axis in "xy"]
    return ["x", "y", "width", "height"] if parameter.type == "Rect" else [parameter.name]


def reading(parameter: Value, number: int) -> str:
    keys = [f'"{key}"' for key in keys_of(parameter, number)]
    if parameter.type == "Rect":
        return f"const Rect {parameter.name}{{{commas(f'keys.whole({key})' for key in keys)}}};"
    return f"const auto {parameter.name} = keys.{READERS[parameter.type]}({commas(keys)});"


def branch(brush: Function) -> str:
    arguments = commas(f"{each.name}.field()" if each.type == IMAGE else each.name for each in brush.parameters)
    steps = [*(reading(*each) for each in numbered(brush)), f"return Brush::{brush.name}({arguments});"]
    return f'if (shape == "{brush.name}") {{\n{lines(steps, 2)}\n}}'


def files(library: Library) -> dict[str, str]:
    names = [f'"{brush.name}"' for brush in library.brushes]
    complaint = f'"shape" must be {commas(names[:-1])} or {names[-1]}'
    text = f"""/// @file
/// Brushes by their names and keys, as in the lines of an edits file.
{CPP_NOTICE}
#pragma once

#include <array>
#include <string_view>

#include "isohull/edit.hpp"

namespace isohull {{

/// The names of the functions that make a `Brush`.
inline constexpr std::array<std::string_view, {len(names)}> brush_names{{{commas(names)}}};

/// Makes the brush of that name. `keys` gives its arguments through `point(x_key, y_key)`, `number(key)`,
/// `whole(key)`, `points(key)`, and `image(key)`, whose result has a `field()`. It may throw. An unknown name
/// gives `ErrorCode::invalid_argument`.
template <class Keys>
Result<Brush> read_brush(std::string_view shape, Keys& keys) {{
{lines(map(branch, library.brushes), 2)}
  return Status(ErrorCode::invalid_argument, R"({complaint})");
}}

}}  // namespace isohull
"""
    return {"include/isohull/brush_keys.generated.hpp": text}
