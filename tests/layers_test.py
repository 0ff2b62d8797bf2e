"""Check that each folder of the engine includes only those before it in docs/architecture.md's table.

The public headers, the programs and the bindings may include only public headers, and no binding compiles a file of the
engine.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
THREAD_BACK_END = "engine/exec/tbb_backend.cpp"


def private_in_brackets(text, layers):
    return [layer for layer in layers if f"#include <{layer}/" in text]


def problems_in(name, text, layers):
    parts = name.split("/")
    if re.search(r"#include <(oneapi/)?tbb/", text) and name != THREAD_BACK_END:
        yield f"{name}: only {THREAD_BACK_END} may name oneTBB"
    if parts[-1] == "CMakeLists.txt":
        if parts[0] == "bindings" and re.search(r"/engine\b", text):
            yield f"{name}: it may not name a file or a folder of the engine"
        return
    if len(parts) < 3:
        return
    allowed = ["isohull"]
    if parts[0] == "engine":
        room = "/".join(parts[1:-1]) if parts[1] == "formats" else parts[1]
        if room not in layers:
            yield f"{name}: its folder is not in the table"
            return
        allowed += layers[: layers.index(room) + 1]
    for folder in re.findall(r'#include "((?:formats/)?[^/"]+)/', text) + private_in_brackets(text, layers):
        if folder not in allowed:
            yield f"{name}: it may not include from {folder}/"


def main():
    layers = re.findall(r"^\| `engine/([\w/]+)` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    assert list(problems_in("engine/simd/a.hpp", '#include "bake/b.hpp"', layers)), "the check cannot fail"
    assert list(problems_in("tools/cli/a.cpp", '#include "store/b.hpp"', layers)), "the check cannot fail"
    for name, text in [
        ("bindings/js/glue/a.cpp", '#include "pixels/rows.hpp"'),
        ("bindings/js/glue/a.cpp", "#include <pixels/rows.hpp>"),
        ("bindings/js/glue/a.cpp", '#include "../../../engine/pixels/rows.hpp"'),
        ("bindings/js/glue/CMakeLists.txt", "set(more ${PROJECT_SOURCE_DIR}/engine/pixels/channels.cpp)"),
    ]:
        assert list(problems_in(name, text, layers)), "the check cannot fail"
    problems = [
        problem
        for top in ("engine", "include", "tools", "bindings")
        for pattern in ("*.[ch]pp", "CMakeLists.txt")
        for path in sorted((ROOT / top).rglob(pattern))
        if "node_modules" not in path.parts
        for problem in problems_in(path.relative_to(ROOT).as_posix(), path.read_text(), layers)
    ]
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
