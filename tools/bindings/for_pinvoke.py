"""The C API as C# declares it: each function and struct that the binding's other files name, and what those need."""

import re

import c_headers
from c_headers import Function, Group, Member
from declarations import ROOT, refuse
from spelling import camel, commas, csharp_file, csharp_type, pascal, summary

FOLDER = "bindings/csharp/Isohull"
OUTPUT = "Native.generated.cs"

# The C structs that users see, by their names in C#. All others are internal, and start with "Native".
PUBLIC_STRUCTS = {
    "IsohullPoint": "PixelPoint",
    "IsohullRect": "PixelRect",
    "IsohullTileCoord": "TileCoord",
    "IsohullContour": "Contour",
    "IsohullPolygon": "Polygon",
    "IsohullChain": "Chain",
    "IsohullMesh": "SolidMesh",
    "IsohullRemoved": "RemovedShape",
    "IsohullEditReport": "EditReport",
    "IsohullHit": "Hit",
    "IsohullLargePiece": "LargePiece",
    "IsohullNoise": "TerrainNoise",
    "IsohullGrid": "SpriteGrid",
    "IsohullDebrisState": "DebrisState",
}
FILLED_BY_USERS = {"IsohullNoise", "IsohullGrid", "IsohullDebrisState"}
# Members of those that stay internal. The other half of the partial struct offers them in a better form.
INTERNAL_MEMBERS = re.compile(r"size|found|hole|loop|is_\w+|edges|removed|(\w+_)?(first|count)(_\w+)?")
# These count samples, and so are signed as counts are in C#.
SIGNED_MEMBERS = {"added", "area", "removed", "damaged", "dropped_shapes"}
# By the first of their constants.
PUBLIC_ENUMS = {
    "ISOHULL_OK": ("ErrorCode", "The kinds of failure."),
    "ISOHULL_SURFACE": ("EdgeKind", "What an edge of a polygon lies on."),
    "ISOHULL_BODY_DYNAMIC": ("BodyKind", "What moves a body."),
    "ISOHULL_GROUND_CHANGED": ("SceneEventKind", "Each piece is made once, and is then broken, settled or removed."),
}
CONSTANT_NAMES = {
    "ISOHULL_OK": "None",
    "ISOHULL_IO": "IO",
    "ISOHULL_INTERNAL_EDGE": "Internal",
    "ISOHULL_BODY_DYNAMIC": "Dynamic",
    "ISOHULL_BODY_KINEMATIC": "Kinematic",
    "ISOHULL_BODY_FIXED": "Fixed",
}
# Only callbacks take these, so no declaration of a function names them.
FOR_CALLBACKS = ["IsohullBodyDefinition", "IsohullBodyState", "IsohullPartList", "IsohullBodyList"]

SCALARS = {
    **{name: name for name in ("void", "float", "double")},
    **dict.fromkeys(("char", "uint8_t"), "byte"),
    **dict.fromkeys(("int32_t", "uint32_t"), "int"),
    "int64_t": "long",
    "uint64_t": "ulong",
    "size_t": "nuint",
    "IsohullStatus": "ErrorCode",
}
# A pointer to one of these that is not const takes one result. Other pointers are arrays or structs.
SINGLE_RESULTS = {"int32_t*", "uint32_t*", "uint64_t*", "size_t*", "double*"}
LAYOUT = "[StructLayout(LayoutKind.Sequential)]"


class Declarations:
    """Spells C's types in C#, and notes the structs that come up."""

    def __init__(self, text: str) -> None:
        self.structs = c_headers.structs(text)
        self.needed = [*PUBLIC_STRUCTS, *FOR_CALLBACKS]

    def type_of(self, kind: str) -> str:
        base, stars = re.sub(r"\b(const|struct)\b|[* ]", "", kind), "*" * kind.count("*")
        if base in SCALARS:
            return SCALARS[base] + stars
        if base not in self.structs:
            return "IntPtr" + stars[1:]  # A handle, or a callback.
        if base not in self.needed:
            self.needed.append(base)
        return PUBLIC_STRUCTS.get(base, base.replace("Isohull", "Native")) + stars

    def parameter(self, kind: str, name: str, destroys: bool) -> str:
        spelt = self.type_of(kind)
        if spelt == "IntPtr" and "*" in kind and not destroys:
            spelt = "Handle"
        elif kind in SINGLE_RESULTS or (spelt == "IntPtr*" and "const*" not in kind):
            spelt = "out " + spelt.removesuffix("*")
        return f"{spelt} @{camel(name)}"

    def function(self, name: str, function: Function) -> str:
        destroys = function.returns == "void"
        parameters = commas(self.parameter(*each, destroys) for each in function.parameters)
        attribute = "[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]"
        return f"{attribute}\npublic static extern {self.type_of(function.returns)} {name}({parameters});"

    def field(self, member: Member, name: str, is_readonly: bool = False) -> str:
        spelt = self.type_of(member.type)
        if spelt == "ulong" and member.name in SIGNED_MEMBERS:
            spelt = "long"
        if member.number:
            return f"fixed {spelt} {name}[{member.number}];"
        return f"{'readonly ' if is_readonly else ''}{spelt} {name};"

    def public_struct(self, name: str, struct: Group) -> str:
        spelt = PUBLIC_STRUCTS[name]
        fields = []
        for member in struct.members:
            is_readonly = name not in FILLED_BY_USERS and member.name != "size"
            if INTERNAL_MEMBERS.fullmatch(member.name):
                fields.append("internal " + self.field(member, camel(member.name), is_readonly))
                continue
            comment = summary(member.comment) if member.comment else f'/// <inheritdoc cref="{spelt}"/>'
            fields.append(f"{comment}\npublic {self.field(member, pascal(member.name), is_readonly)}")
        readonly = "readonly " if all(" readonly " in field for field in fields) else ""
        return csharp_type(
            f"{summary(struct.comment)}\n{LAYOUT}\npublic {readonly}unsafe partial struct {spelt}", fields
        )

    def struct(self, name: str) -> str:
        if name in PUBLIC_STRUCTS:
            return self.public_struct(name, self.structs[name])
        fields = [f"public {self.field(member, pascal(member.name))}" for member in self.structs[name].members]
        return csharp_type(f"{LAYOUT}\ninternal unsafe struct {self.type_of(name)}", fields)


def enum_type(name: str, comment: str, constants: list[Member]) -> str:
    values = []
    for constant in constants:
        spelt = CONSTANT_NAMES.get(constant.name, pascal(constant.name.removeprefix("ISOHULL_")))
        values.append(f"{summary(constant.comment or spelt)}\n{spelt} = {constant.number},")
    return csharp_type(f"{summary(comment)}\npublic enum {name}", values)


def files() -> dict[str, str]:
    text = c_headers.core() + c_headers.io()
    functions, enums, declarations = c_headers.functions(text), c_headers.enums(text), Declarations(text)
    users = "".join(path.read_text(encoding="utf-8") for path in (ROOT / FOLDER).glob("*.cs") if path.name != OUTPUT)
    called = sorted(set(re.findall(r"\bisohull_(?!c\b)\w+", users)))
    for name in called:
        if name not in functions:
            refuse(name, f"{FOLDER} names it, but no C header declares it")
    imports = [declarations.function(name, functions[name]) for name in called]
    types = [enum_type(*names, enums[first]) for first, names in PUBLIC_ENUMS.items()]
    for name in declarations.needed:  # The list grows as the members of its structs are spelt.
        types.append(declarations.struct(name))
    types.append(csharp_type("internal static unsafe partial class Native", imports))
    return {f"{FOLDER}/{OUTPUT}": csharp_file(types, "using System;\nusing System.Runtime.InteropServices;")}
