"""Options, brushes and queries in Python: the typed classes, and the module's functions behind them."""

from declarations import HIT, IMAGE, POINTS, Function, Library, Value
from spelling import CPP_NOTICE, NOTICE, commas, lines, wrapped

HEADING = f"# {NOTICE}\n# fmt: off\n# ruff: noqa: E501, F401"
TYPES = {
    "bool": "bool",
    "int": "int",
    "double": "float",
    "Point": "PointLike",
    "Rect": "Rect",
    POINTS: "ArrayLike",
    IMAGE: "ImageLike",
    HIT: "Hit | None",
    "std::optional<Point>": "Point | None",
    "std::optional<double>": "float | None",
}
# How the class passes an argument to the module, which type the module takes, and how that passes it on.
PASSING = {
    POINTS: ("points_of({})", "const PointArray&", "points_of({})"),
    IMAGE: ("stamp_of({})", "nb::handle", "Samples({}).field()"),
}


def passing(parameter: Value) -> tuple[str, str, str]:
    into_module, taken_as, into_library = PASSING.get(parameter.type, ("{}", parameter.type, "{}"))
    return into_module.format(parameter.name), f"{taken_as} {parameter.name}", into_library.format(parameter.name)


def definition(function: Function, first: list[str], result: str, body: str) -> str:
    def declared(parameter: Value) -> str:
        default = parameter.default.replace("any_distance", "math.inf")
        return f"{parameter.name}: {TYPES[parameter.type]}" + (f" = {default}" if default else "")

    docstring = wrapped(f'"""{function.comment}"""')
    arguments = commas(passing(each)[0] for each in function.parameters)
    steps = lines([docstring, "return " + body.format(f"{function.name}({arguments})")], 4)
    return f"def {function.name}({commas([*first, *map(declared, function.parameters)])}) -> {result}:\n{steps}"


def options_module(library: Library) -> str:
    words = {
        enum.name: [f'"{each.name}"' for each in enum.values if each.name != "automatic"] for enum in library.enums
    }
    types = TYPES | {name: f"Literal[{commas(each)}]" for name, each in words.items()} | {"Emit": "str | Iterable[str]"}

    def described(option: Value) -> str:
        choices = f" The words are {commas(words[option.type])}." if option.type in words else ""
        joining = " Give a list of them, or join them with commas." if option.type == "Emit" else ""
        return wrapped(f"{option.name}: {option.comment}{choices}{joining}", "", "    ")

    return f'''{HEADING}
from collections.abc import Iterable
from typing import Literal, TypedDict


class Options(TypedDict, total=False):
    """The keywords that decide the geometry. They are the command line's flags, with `_` for `-`.

{lines(map(described, library.options), 4)}
    """

{lines((f"{option.name}: {types[option.type]}" for option in library.options), 4)}
'''


def brush_module(library: Library) -> str:
    methods = ["@staticmethod\n" + definition(each, [], "Brush", "Brush(_native.Brush.{})") for each in library.brushes]
    body = lines(methods, 4, "\n\n")
    return f'''{HEADING}
from __future__ import annotations

from numpy.typing import ArrayLike

from . import _native
from ._points import points_of
from ._samples import stamp_of
from ._types import ImageLike, PointLike, Rect


class Brush:
    """A shape to carve or fill. It is rounded to 1/256 px, so that it does the same on every machine."""

    def __init__(self, native: _native.Brush) -> None:
        self._native = native

{body}
'''


def surface_module(library: Library) -> str:
    methods = [definition(each, ["self"], TYPES[each.result], "self._surface.{}") for each in library.queries]
    body = lines(methods, 4, "\n\n")
    return f'''{HEADING}
import math

from . import _native
from ._records import Hit
from ._types import Point, PointLike


class Surface:
    """The questions that a world and a geometry answer about their outline, in px."""

    @property
    def _surface(self) -> "_native.World | _native.GeometryIndex":
        raise NotImplementedError

{body}
'''


def bound_brush(brush: Function) -> str:
    parameters = commas(passing(each)[1] for each in brush.parameters)
    arguments = commas(passing(each)[2] for each in brush.parameters)
    return f'type.def_static("{brush.name}", []({parameters}) {{ return *Brush::{brush.name}({arguments}); }});'


def bound_query(query: Function) -> str:
    parameters = commas(["Self& self", *(passing(each)[1] for each in query.parameters)])
    arguments = commas(each.name for each in query.parameters)
    answer = f"ask(self, [&](const Surface& surface) {{ return surface.{query.name}({arguments}); }})"
    result = f"record_of({answer})" if query.result == HIT else answer
    return f'type.def("{query.name}", [ask]({parameters}) {{\n  return {result};\n}});'


def module_header(library: Library) -> str:
    return f"""{CPP_NOTICE}
#pragma once

#include "shapes.hpp"

namespace isohull::python {{

inline void bind_brushes(nb::class_<Brush> type) {{
{lines(map(bound_brush, library.brushes), 2)}
}}

/// `ask(self, question)` calls `question` with the `Surface` behind `self`.
template <class Self, class Ask>
void bind_queries(nb::class_<Self>& type, Ask ask) {{
{lines(map(bound_query, library.queries), 2)}
}}

}}  // namespace isohull::python
"""


def files(library: Library) -> dict[str, str]:
    return {
        "bindings/python/isohull/_options.py": options_module(library),
        "bindings/python/isohull/_brush.py": brush_module(library),
        "bindings/python/isohull/_surface.py": surface_module(library),
        "bindings/python/native/calls.generated.hpp": module_header(library),
    }
