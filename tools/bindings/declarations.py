"""Reads the options, the brushes and the queries from their C++ headers."""

import re
import sys
from pathlib import Path
from typing import NamedTuple, NoReturn

ROOT = Path(__file__).resolve().parents[2]

POINTS = "std::span<const Point>"
IMAGE = "const Field&"
HIT = "std::optional<Hit>"
OPTION_TYPES = ("bool", "int", "double", "std::optional<double>")
BRUSH_TYPES = ("Point", "double", "int", "Rect", POINTS, IMAGE)
QUERY_TYPES = ("Point", "double", "int")
ANSWER_TYPES = ("bool", "double", HIT, "std::optional<Point>", "std::optional<double>")
# Python, C# or JavaScript would refuse these as the names of parameters, or the generated code uses them.
TAKEN_NAMES = {
    *("answer", "base", "fixed", "found", "from", "function", "hit", "in", "is", "lambda", "object", "out", "params"),
    *("self", "size", "shape", "material", "operation", "op", "spare", "stamp", "surface", "var", "world"),
}

COMMENT = r"((?:^ *///[^<].*\n)*)"


class Value(NamedTuple):
    """A member or a parameter. Its type and its default are spelt as in C++."""

    type: str
    name: str
    default: str = ""
    comment: str = ""


class Function(NamedTuple):
    result: str
    name: str
    parameters: list[Value]
    comment: str


class Enum(NamedTuple):
    name: str
    values: list[Value]  # Each one's default is its number.
    comment: str


class Library(NamedTuple):
    enums: list[Enum]
    options: list[Value]
    brushes: list[Function]
    stored_brushes: list[Function]  # Those of Brush::Shape, which a decoded edit can have.
    queries: list[Function]


def refuse(name: str, problem: str) -> NoReturn:
    sys.exit(f"cannot make the bindings of {name}: {problem}")


def check_type(name: str, given: str, allowed: tuple[str, ...]) -> None:
    if given not in allowed:
        refuse(name, f"its type is {given}, which is not one of {', '.join(allowed)}")


def plain(comment: str) -> str:
    return " ".join(re.sub(r"///<?", "", comment).split())


def required_comment(name: str, comment: str) -> str:
    return plain(comment) or refuse(name, "it needs a /// comment on the lines above it")


def header(name: str) -> str:
    return (ROOT / "include/isohull" / name).read_text(encoding="utf-8")


def body_of(opening: str, text: str) -> str:
    """The public part of a struct or a class."""
    return re.split(r"^(?:};| protected:| private:)", text.split(f"\n{opening} {{\n")[1], flags=re.MULTILINE)[0]


def read_enums(text: str) -> list[Enum]:
    enums = []
    for comment, name, body in re.findall(COMMENT + r"^ *enum class (\w+)[^{]*\{([^}]*)\};", text, re.MULTILINE):
        values: list[Value] = []
        for word, number, remark in re.findall(r"(\w+)(?: = (\d+))?,? *(///<.*)?", body):
            values.append(Value(name, word, number or str(len(values)), plain(remark)))
        enums.append(Enum(name, values, plain(comment)))
    return enums


def read_options(text: str, enums: list[Enum]) -> list[Value]:
    options = []
    pattern = COMMENT + r"^  ([\w:<>]+) (\w+)(?: = (.+?))?;"
    for comment, kind, name, default in re.findall(pattern, body_of("struct Options", text), re.MULTILINE):
        check_type(name, kind, OPTION_TYPES + tuple(enum.name for enum in enums))
        word = default.split("::")[-1]
        ending = "" if word in ("", "0", "false", "nullopt", "automatic") else f" The default is {word}."
        options.append(Value(kind, name, default, required_comment(name, comment) + ending))
    return options


def read_parameter(function: str, text: str, allowed: tuple[str, ...]) -> Value:
    declaration, _, default = " ".join(text.split()).partition(" = ")
    kind, _, name = declaration.rpartition(" ")
    check_type(f"{function}'s parameter {name}", kind, allowed)
    if name in TAKEN_NAMES:
        refuse(function, f"its parameter {name} needs another name, because some language has a use for that one")
    if not re.fullmatch(r"|any_distance|-?[\d.]+", default):
        refuse(function, f"the default of {name} must be a plain number, or any_distance")
    return Value(kind, name, default)


def read_functions(body: str, before: str, after: str, allowed: tuple[str, ...]) -> list[Function]:
    pattern = COMMENT + rf"^  {before}([\w:<>]+) (\w+)\(([^;]*?)\){after};"
    functions = []
    for comment, result, name, text in re.findall(pattern, body, re.MULTILINE):
        parameters = [read_parameter(name, each, allowed) for each in text.split(",") if each]
        functions.append(Function(result, name, parameters, required_comment(name, comment)))
    return functions


def check_brush(brush: Function, is_stored: bool) -> None:
    types = [each.type for each in brush.parameters]
    if any(each.default for each in brush.parameters):
        refuse(brush.name, "a brush's parameters cannot have defaults")
    if any(types.count(kind) > 1 for kind in ("Rect", POINTS, IMAGE)) or ("Rect" in types and "Point" in types):
        refuse(brush.name, "a brush takes at most one Rect, list of points and Field, and no Point beside a Rect")
    if is_stored and ("int" in types or "Rect" in types or (POINTS in types and "Point" in types)):
        refuse(brush.name, "one of Brush::Shape takes only lengths, and either single points or a list of them")


def read_library() -> Library:
    enums = read_enums(header("options.hpp"))
    brush_body = body_of("struct Brush", header("edit.hpp"))
    brushes = read_functions(brush_body, "static ", "", BRUSH_TYPES)
    stored = [shape.name for shape in read_enums(brush_body)[0].values]
    for name in sorted(set(stored) - {brush.name for brush in brushes}):
        refuse(f"Brush::Shape::{name}", "Brush needs a static function of that name")
    for brush in brushes:
        check_brush(brush, brush.name in stored)
    queries = read_functions(body_of("class Surface", header("queries.hpp")), "", r"\s+const", QUERY_TYPES)
    for query in queries:
        check_type(query.name, query.result, ANSWER_TYPES)
    options = read_options(header("options.hpp"), enums)
    return Library(enums, options, brushes, [brush for brush in brushes if brush.name in stored], queries)


def numbered(function: Function) -> list[tuple[Value, int]]:
    """Each parameter, with how many of its type come before it."""
    types = [each.type for each in function.parameters]
    return [(each, types[:place].count(each.type)) for place, each in enumerate(function.parameters)]
