"""Check that each folder of the engine includes only those before it in docs/architecture.md's table.

The public headers and the programs may include only public headers.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
THREAD_BACK_END = "engine/exec/tbb_backend.cpp"


def problems_in(name, text, layers):
    parts = name.split("/")
    if re.search(r"#include <(oneapi/)?tbb/", text) and name != THREAD_BACK_END:
        yield f"{name}: only {THREAD_BACK_END} may name oneTBB"
    if len(parts) < 3:
        return
    allowed = ["isohull"]
    if parts[0] == "engine":
        room = "/".join(parts[1:-1]) if parts[1] == "formats" else parts[1]
        if room not in layers:
            yield f"{name}: its folder is not in the table"
            return
        allowed += layers[: layers.index(room) + 1]
    for folder in re.findall(r'#include "((?:formats/)?[^/"]+)/', text):
        if folder not in allowed:
            yield f"{name}: it may not include from {folder}/"


def main():
    layers = re.findall(r"^\| `engine/([\w/]+)` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    assert list(problems_in("engine/simd/a.hpp", '#include "bake/b.hpp"', layers)), "the check cannot fail"
    assert list(problems_in("tools/cli/a.cpp", '#include "store/b.hpp"', layers)), "the check cannot fail"
    problems = [
        problem
        for top in ("engine", "include", "tools")
        for path in sorted((ROOT / top).rglob("*.[ch]pp"))
        for problem in problems_in(path.relative_to(ROOT).as_posix(), path.read_text(), layers)
    ]
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
