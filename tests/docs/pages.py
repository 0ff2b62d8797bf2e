"""Read the Markdown files, and sort the manual's C and C++ into excerpts and whole programs."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^ *```(?P<language>[^\s`]*)[^\n`]*\n(?P<code>.*?)^ *```$", re.MULTILINE | re.DOTALL)
MAIN = re.compile(r"^int main\(", re.MULTILINE)
SOURCES = (".c", ".h", ".cpp", ".hpp")
NOT_OURS = ("build", "out", "maps", "node_modules")


@dataclass
class Block:
    page: str
    line: int
    language: str
    code: str
    # The `text` block that comes next, if one does.
    output: str | None

    @property
    def place(self):
        return f"{self.page}:{self.line}"


def files_in(folder, suffixes):
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name not in NOT_OURS and not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if name.endswith(suffixes))


def read(path):
    return path.read_text(encoding="utf-8")


def blocks_of(page, text):
    fences = list(FENCE.finditer(text))
    for fence, following in zip(fences, [*fences[1:], None], strict=False):
        language = fence["language"].lower().replace("c++", "cpp")
        if language in ("c", "cpp"):
            output = following["code"] if following and following["language"] == "text" else None
            yield Block(page, text.count("\n", 0, fence.start("code")) + 1, language, fence["code"], output)


def unindented(code):
    return "".join(f"\n{line.strip()}" for line in code.splitlines()) + "\n"


def manual():
    return [ROOT / "README.md", *files_in(ROOT / "docs", ".md")]


def own_blocks():
    """The manual's blocks that are not excerpts of a file in examples/."""
    examples = [unindented(read(path)) for path in files_in(ROOT / "examples", SOURCES)]
    for path in manual():
        for block in blocks_of(path.relative_to(ROOT).as_posix(), read(path)):
            if not any(unindented(block.code) in example for example in examples):
                yield block
