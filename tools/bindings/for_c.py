"""Options, brushes and queries in the C API: their declarations, and the C++ behind those."""

from declarations import HIT, IMAGE, POINTS, Enum, Function, Library, Value, numbered, refuse
from spelling import CPP_NOTICE, NOTICE, block_comment, commas, lines

TYPES = {
    "bool": "int32_t",
    "int": "int32_t",
    "double": "double",
    "std::optional<double>": "double",
    "Emit": "uint32_t",
    "Point": "IsohullPoint",
}
# The parameters that take a query's answer, and what they are set to.
ANSWERS = {
    "bool": (["int32_t* answer"], "It sets `answer` to 1 or 0."),
    "double": (["double* answer"], ""),
    HIT: (["IsohullHit* hit"], ""),
    "std::optional<Point>": (["int32_t* found", "IsohullPoint* answer"], "It sets `answer` if it sets `found` to 1."),
    "std::optional<double>": (["int32_t* found", "double* answer"], "It sets `answer` if it sets `found` to 1."),
}
FIRST_POINTS = ("at", "to")
USING = "using namespace isohull;\nusing namespace isohull::detail;\nusing namespace isohull::detail::capi;"


def constant(name: str) -> str:
    return f"ISOHULL_{name.upper()}"


def header(name: str, subject: str, include: str, body: str) -> str:
    guard = f"ISOHULL_C_{name.upper()}_GENERATED_H"
    return f"""/** @file
 * {subject} */
/* {NOTICE} */
/* clang-format off */
#ifndef {guard}
#define {guard}

#include "{include}"

{body}

#endif
"""


def enum_declaration(comment: str, values: list[Value]) -> str:
    rows = [f"{block_comment(each.comment or each.name)}\n{constant(each.name)} = {each.default}" for each in values]
    body = lines(rows, 2, ",\n")
    return f"{block_comment(comment)}\nenum {{\n{body}\n}};"


def option_enum(enum: Enum) -> str:
    return enum_declaration(enum.comment, [each for each in enum.values if each.name != "automatic"])


def option_member(option: Value, enums: list[Enum]) -> str:
    comment = option.comment
    if option.type == "std::optional<double>":
        comment += " NaN leaves it unset."
    for enum in enums:
        if enum.name == option.type:
            comment += f" See {constant(enum.values[-1].name)} and the constants beside it."
    return f"{block_comment(comment)}\n{TYPES.get(option.type, 'int32_t')} {option.name};"


def options_header(library: Library) -> str:
    enums = lines(map(option_enum, library.enums), 0, "\n\n")
    body = f"""{enums}

/** Start with isohull_options_init(), because not every default is 0. */
typedef struct IsohullOptions {{
  uint32_t size;
{lines((option_member(option, library.enums) for option in library.options), 2)}
}} IsohullOptions;"""
    return header("options", "The options, as isohull/options.hpp has them.", "base.h", body)


def member_of(parameter: Value, number: int) -> str:
    """The member of IsohullEdit that holds a brush's parameter."""
    if parameter.type == "Point" and number < len(FIRST_POINTS):
        return FIRST_POINTS[number]
    return {"Rect": "at", POINTS: "points", IMAGE: "stamp"}.get(parameter.type, parameter.name)


def edit_members(brushes: list[Function]) -> list[Value]:
    """The points and numbers of all brushes. Those of one name share a member."""
    members = {"at": Value("Point", "at"), "to": Value("Point", "to")}
    for brush in brushes:
        for parameter, number in numbered(brush):
            if parameter.type not in TYPES:
                continue
            name = member_of(parameter, number)
            if members.setdefault(name, Value(parameter.type, name)).type != parameter.type:
                refuse(brush.name, f"another brush has a parameter {name} of the type {members[name].type}")
    return list(members.values())


def brush_constant(number: int, brush: Function) -> Value:
    def place(parameter: Value, count: int) -> str:
        member = member_of(parameter, count)
        if parameter.type == "Rect":
            return "`at` and `to` for its corners, which are whole numbers"
        return f"`{member}`" if member == parameter.name else f"`{member}` for `{parameter.name}`"

    places = commas(place(*each) for each in numbered(brush))
    return Value("", brush.name, str(number), f"{brush.comment} It uses {places}.")


def edit_header(library: Library) -> str:
    kinds = [brush_constant(number, brush) for number, brush in enumerate(library.brushes)]
    body = f"""{enum_declaration("The kinds of brush.", kinds)}

/** Members that the brush does not use may be 0. No coordinate or length may be over 8,000,000 px. */
typedef struct IsohullEdit {{
  uint32_t size;
  int32_t operation; /**< ISOHULL_CARVE, ISOHULL_FILL or ISOHULL_PAINT. */
  int32_t shape;     /**< The kind of brush. */
  uint32_t material; /**< What a fill makes new ground of, 0 to 255. */
{lines((f"{TYPES[member.type]} {member.name};" for member in edit_members(library.brushes)), 2)}
  const IsohullPoint* points;
  uint32_t point_count;
  const IsohullField* stamp;
  const uint8_t* spare; /**< Materials that a carve or paint leaves alone. */
  uint32_t spare_count;
  /** Of paint, or of a fill's new ground, as 0xRRGGBBAA. With an alpha of 0, a fill has a plain colour. */
  uint32_t colour;
  uint32_t power; /**< The damage that a carve does, up to 255. 0 stands for 1. */
  /** By material, the damage at which ground gives way. 0, and materials past the count, stand for 1. */
  const uint8_t* strengths;
  uint32_t strength_count;
}} IsohullEdit;"""
    return header("edit", "The brushes, as isohull/edit.hpp has them.", "base.h", body)


def brush_call(brush: Function) -> str:
    forms = {
        "Point": "to_point(edit.{})",
        "Rect": "rect_between(edit.at, edit.to)",
        POINTS: 'converted(given(edit.points, edit.point_count, "edit->points"), to_point)',
        IMAGE: 'to_field(edit.stamp, "edit->stamp")',
    }
    arguments = (forms.get(each.type, "edit.{}").format(member_of(each, number)) for each, number in numbered(brush))
    return f"case {constant(brush.name)}:\n  return Brush::{brush.name}({commas(arguments)});"


def brush_members(brush: Function) -> str:
    forms = {
        "Point": "edit.{member} = from_point(brush.point({number}));",
        "double": "edit.{member} = brush.length({number});",
        POINTS: "edit.points = keeper.array(brush.points, from_vertex);\nedit.point_count = count_of(brush.points);",
        IMAGE: "edit.stamp = &keeper.keep(from_field(brush.stamp_image()));",
    }
    steps = [forms[each.type].format(member=member_of(each, number), number=number) for each, number in numbered(brush)]
    body = lines([f"edit.shape = {constant(brush.name)};", *steps, "break;"], 2)
    return f"case Brush::Shape::{brush.name}:\n{body}"


def signature(query: Function) -> str:
    given = [
        f"const IsohullPoint* {each.name}" if each.type == "Point" else f"{TYPES[each.type]} {each.name}"
        for each in query.parameters
    ]
    parameters = commas(["const IsohullSurface* surface", *given, *ANSWERS[query.result][0]])
    return f"IsohullStatus isohull_surface_{query.name}(\n    {parameters})"


def query_declaration(query: Function) -> str:
    limits = [f"`{each.name}` may be INFINITY." for each in query.parameters if each.default == "any_distance"]
    comment = " ".join([query.comment, *limits, ANSWERS[query.result][1]]).strip()
    return f"{block_comment(comment)}\nISOHULL_API {signature(query)};"


def query_definition(query: Function) -> str:
    arguments = commas(
        f'given_point({each.name}, "{each.name}")' if each.type == "Point" else each.name for each in query.parameters
    )
    places = commas(each.split()[-1] for each in ANSWERS[query.result][0])
    return f"""{signature(query)} {{
  return call([&] {{
    write_answer(surface_of(surface).{query.name}({arguments}), {places});
  }});
}}"""


def source(library: Library) -> str:
    queries = lines(map(query_definition, library.queries), 0, "\n\n")
    return f"""{CPP_NOTICE}
#include "capi/handles.hpp"

{USING}

Result<Brush> capi::to_brush(const IsohullEdit& edit) {{
  switch (edit.shape) {{
{lines(map(brush_call, library.brushes), 4)}
    default:
      fail(ErrorCode::invalid_argument, "edit->shape is not a brush");
  }}
}}

void capi::describe_brush(const Brush& brush, Keeper& keeper, IsohullEdit& edit) {{
  switch (brush.shape) {{
{lines(map(brush_members, library.stored_brushes), 4)}
  }}
}}

{queries}
"""


def files(library: Library) -> dict[str, str]:
    queries = lines(map(query_declaration, library.queries))
    return {
        "include/isohull/c/options.generated.h": options_header(library),
        "include/isohull/c/edit.generated.h": edit_header(library),
        "include/isohull/c/queries.generated.h": header(
            "queries", "The queries of a surface, as isohull/queries.hpp has them.", "queries.h", queries
        ),
        "engine/capi/calls.generated.cpp": source(library),
    }
