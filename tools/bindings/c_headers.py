"""Reads the declarations of the C headers. The tests of the C API use it too."""

import re
from pathlib import Path
from typing import NamedTuple

INCLUDE = Path(__file__).resolve().parents[2] / "include"
BEFORE = r"(/\*\*[^<](?:(?!\*/).)*\*/\s*)?"
AFTER = r"(?: *(/\*\*<(?:(?!\*/).)*\*/))?"


class Function(NamedTuple):
    returns: str
    parameters: list[tuple[str, str]]  # The type and the name of each.
    comment: str


class Member(NamedTuple):
    """Of a struct or an enum. `number` is an array's length, or a constant's value."""

    type: str
    name: str
    number: str
    comment: str


class Group(NamedTuple):
    """A struct or an enum."""

    members: list[Member]
    comment: str


def text_of(*patterns: str) -> str:
    paths = sorted(path for pattern in patterns for path in (INCLUDE / "isohull/c").glob(pattern))
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def core() -> str:
    return text_of("*.h")


def io() -> str:
    return text_of("io/*.h")


def plain(comment: str) -> str:
    return " ".join(re.sub(r"/\*\*<?|\*/|^ *\*(?!/)", " ", comment, flags=re.MULTILINE).split())


def functions(text: str) -> dict[str, Function]:
    found = {}
    pattern = BEFORE + r"^ISOHULL_API ([^;(]+?)\s*(isohull_\w+)\(([^;]*)\);"
    for comment, returns, name, inside in re.findall(pattern, text, re.DOTALL | re.MULTILINE):
        pairs = [" ".join(each.split()).rpartition(" ") for each in inside.split(",") if each != "void"]
        found[name] = Function(returns, [(kind, parameter) for kind, _, parameter in pairs], plain(comment))
    assert len(found) == text.count("\nISOHULL_API ")
    return found


def members_of(body: str) -> list[Member]:
    members = []
    without_remarks = re.sub(r"/\*[^*].*?\*/", "", body, flags=re.DOTALL)
    for before, declaration, after in re.findall(BEFORE + r"(\w[^;/]*);" + AFTER, without_remarks, re.DOTALL):
        comment = plain(before or after)
        if callback := re.search(r"\(\*(\w+)\)", declaration):
            members.append(Member("void*", callback[1], "", comment))
            continue
        first, *others = declaration.split(",")
        kind, name = first.rsplit(None, 1)
        for each in (name, *others):
            word, _, length = each.strip(" \n]").partition("[")
            members.append(Member(kind, word, length, comment))
    return members


def structs(text: str) -> dict[str, Group]:
    found = re.findall(BEFORE + r"typedef struct (\w+) \{(.*?)\n\} \2;", text, re.DOTALL)
    return {name: Group(members_of(body), plain(comment)) for comment, name, body in found}


def enums(text: str) -> dict[str, list[Member]]:
    """Each by the name of its first constant."""
    found = {}
    for body in re.findall(r"^enum \{(.*?)\};", text, re.DOTALL | re.MULTILINE):
        constants = re.findall(BEFORE + r"(ISOHULL_\w+) = (-?\d+),?" + AFTER, body, re.DOTALL)
        members = [Member("int", name, value, plain(before or after)) for before, name, value, after in constants]
        found[members[0].name if members else ""] = members
    return found
