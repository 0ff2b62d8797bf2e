"""Options, brushes and queries in C#: the public members, over the declarations of for_pinvoke.py."""

from declarations import HIT, IMAGE, POINTS, Enum, Function, Library, Value, numbered
from for_c import edit_members, member_of
from spelling import camel, commas, csharp_file, csharp_type, lines, pascal, summary

TYPES = {"Point": "PixelPoint", "Rect": "PixelRect", POINTS: "ReadOnlyMemory<PixelPoint>"}
# An option's type, how it is read from its native member, and how a value is stored there.
OPTION_FORMS = {
    "bool": ("bool", "{} != 0", "Native.Flag(value)"),
    "int": ("int", "{}", "value"),
    "double": ("double", "{}", "value"),
    "std::optional<double>": ("double?", "double.IsNaN({0}) ? null : {0}", "value ?? double.NaN"),
}
# A query's result, its parameters for the answer, and its body round the native call, which lacks its last arguments.
ANSWERS: dict[str, tuple[str, list[str], str]] = {
    "bool": ("bool", [], "return Native.IsTrue({}, out int answer), answer);"),
    "double": ("double", [], "Native.Check({}, out double answer));\nreturn answer;"),
    HIT: (
        "bool",
        ["out Hit hit"],
        "hit = new Hit {{ size = sizeof(Hit) }};\n"
        "fixed (Hit* answer = &hit) return Native.IsTrue({}, answer), hit.found);",
    ),
    "std::optional<Point>": (
        "bool",
        ["out PixelPoint answer"],
        "answer = default;\n"
        "fixed (PixelPoint* found = &answer) return Native.IsTrue({}, out int isFound, found), isFound);",
    ),
    "std::optional<double>": (
        "bool",
        ["out double answer"],
        "answer = 0;\nreturn Native.IsTrue({}, out int found, out answer), found);",
    ),
}


def enum_type(enum: Enum) -> str:
    flags = "[Flags]\n" if enum.name == "Emit" else ""
    values = [f"{summary(each.comment or each.name)}\n{pascal(each.name)} = {each.default}," for each in enum.values]
    return csharp_type(f"{summary(enum.comment)}\n{flags}public enum {enum.name}", values)


def option_property(option: Value) -> str:
    kind, read, stored = OPTION_FORMS.get(option.type, (option.type, f"({option.type}){{}}", "(int)value"))
    name = pascal(option.name)
    accessors = f"get => {read.format('Values.' + name)}; set => Values.{name} = {stored};"
    return f"{summary(option.comment)}\npublic {kind} {name} {{ {accessors} }}"


def declared(parameter: Value) -> str:
    if parameter.type == IMAGE:
        return "ReadOnlyMemory<byte> samples, int width"
    default = parameter.default.replace("any_distance", "double.PositiveInfinity")
    return f"{TYPES.get(parameter.type, parameter.type)} {camel(parameter.name)}" + (f" = {default}" if default else "")


def brush_method(brush: Function) -> str:
    members, arrays, comment = [f"Shape = (int)BrushShape.{pascal(brush.name)}"], [], brush.comment
    for parameter, number in numbered(brush):
        name = camel(parameter.name)
        if parameter.type == "Rect":
            members += [f"At = {name}.TopLeft", f"To = {name}.BottomRight"]
        elif parameter.type == POINTS:
            arrays.append(f"points: {name}")
        elif parameter.type == IMAGE:
            arrays.append("samples: samples, stampWidth: CheckedWidth(samples, width)")
        else:
            members.append(f"{pascal(member_of(parameter, number))} = {name}")
    if arrays:
        comment += " It refers to your memory, and copies nothing."
    arguments = commas([f"new NativeEdit {{ {commas(members)} }}", *arrays])
    opening = f"public static Brush {pascal(brush.name)}({commas(map(declared, brush.parameters))})"
    return f"{summary(comment)}\n{opening} =>\n    new Brush({arguments});"


def brush_property(member: Value, brushes: list[Function]) -> str:
    uses = [
        f"the `{parameter.name}` of a {brush.name}"
        for brush in brushes
        for parameter, number in numbered(brush)
        if member_of(parameter, number) == member.name
    ]
    name = pascal(member.name)
    return f"{summary(f'It is {commas(uses)}.')}\npublic {TYPES.get(member.type, member.type)} {name} => Values.{name};"


def query_method(query: Function) -> str:
    result, answers, body = ANSWERS[query.result]
    required = [declared(each) for each in query.parameters if not each.default]
    optional = [declared(each) for each in query.parameters if each.default]
    arguments = [("&" if each.type == "Point" else "") + camel(each.name) for each in query.parameters]
    call = f"Native.isohull_surface_{query.name}({commas(['surface', *arguments])}"
    opening = f"public {result} {pascal(query.name)}({commas(required + answers + optional)})"
    return f"{summary(query.comment)}\n{opening}\n{{\n{lines([body.format(call)], 4)}\n}}"


def files(library: Library) -> dict[str, str]:
    brushes = library.brushes
    kinds = [Value("", brush.name, str(number), brush.comment) for number, brush in enumerate(brushes)]
    brush_members = [*(brush_property(each, brushes) for each in edit_members(brushes)), *map(brush_method, brushes)]
    types = [
        *map(enum_type, [*library.enums, Enum("BrushShape", kinds, "The kinds of brush.")]),
        csharp_type("public sealed partial class Options", map(option_property, library.options)),
        csharp_type("public readonly partial struct Brush", brush_members),
        csharp_type("public unsafe partial class Surface", map(query_method, library.queries)),
    ]
    return {"bindings/csharp/Isohull/Members.generated.cs": csharp_file(types, "using System;")}
