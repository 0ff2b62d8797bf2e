"""Reads the declarations of the C headers."""

import re
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parent.parent / "include"
CORE = sorted((INCLUDE / "isohull/c").glob("*.h"))
IO = sorted((INCLUDE / "isohull/c/io").glob("*.h"))


class Function(NamedTuple):
    returns: str
    parameters: list  # Of (type, name).
    comment: str


def functions(headers):
    found = {}
    pattern = r"(/\*\*(?:(?!\*/).)*\*/\n)?^ISOHULL_API ([^;(]+?)\s*(isohull_\w+)\(([^;]*)\);"
    for header in headers:
        for comment, returns, name, text in re.findall(pattern, header.read_text(), re.DOTALL | re.MULTILINE):
            parameters = [tuple(" ".join(each.split()).rsplit(" ", 1)) for each in text.split(",") if each != "void"]
            found[name] = Function(returns, parameters, " ".join(comment.replace("\n *", " ").split()))
    assert len(found) == sum(header.read_text().count("\nISOHULL_API ") for header in headers)
    return found


def structs(headers):
    """The names of each struct's members."""
    text = re.sub(r"/\*.*?\*/", "", "".join(header.read_text() for header in headers), flags=re.DOTALL)
    text = re.sub(r"\(\*(\w+)\)\([^)]*\)", r"\1", text)
    return {
        name: re.findall(r"(\w+)(?:\[\d+\])?[,;]", body)
        for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text, re.DOTALL)
    }
