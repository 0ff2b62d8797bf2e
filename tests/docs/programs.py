"""Build and run the manual's whole programs.

programs.py write FOLDER LANGUAGE...   writes programs.cpp and programs.c
programs.py run PROGRAM LANGUAGE...    runs what was built of them

They are joined into one program, whose argument says which to run. Their headers are then compiled once, and the
libraries linked once. The price is that a block which lacks an #include can get by on another's.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import MAIN, ROOT, own_blocks

INCLUDE = re.compile(r"^#include .*", re.MULTILINE)
DISPATCH = """
static int call(int (*program)(), char**) {{ return program(); }}
static int call(int (*program)(int, char**), char** arguments) {{ return program(1, arguments); }}

int main(int, char** arguments) {{
  const std::string_view place = std::exchange(arguments[1], nullptr);
{cases}
  return 2;
}}
"""


def as_function(block, name):
    """Only main may end without a return."""
    code = re.sub(r"^int main(\(.*?)^\}", rf"int {name}\1return 0; }}", block.code, flags=re.MULTILINE | re.DOTALL)
    return f'#line {block.line} "{(ROOT / block.page).as_posix()}"\n{code}'


def write(folder, programs):
    includes = {"#include <string_view>", "#include <utility>"}
    c_parts, cpp_parts, cases = [], [], []
    for number, block in enumerate(programs):
        name = f"program_{number}"
        function = as_function(block, name)
        if block.language == "c":
            c_parts.append(function)
            body = 'extern "C" ' + re.search(rf"int {name}\([^)]*\)", function)[0] + ";"
        else:
            includes.update(INCLUDE.findall(function))
            body = INCLUDE.sub("", function)
        cpp_parts.append(f"namespace in_{name} {{\n{body}\n}}")
        cases.append(f'  if (place == "{block.place}") return call(in_{name}::{name}, arguments);')
    cpp_parts = [*sorted(includes), *cpp_parts, DISPATCH.format(cases="\n".join(cases))]
    (folder / "programs.cpp").write_text("\n".join(cpp_parts), encoding="utf-8")
    (folder / "programs.c").write_text("\n".join(c_parts), encoding="utf-8")


def failures(program, programs):
    for block in programs:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "assets").symlink_to(ROOT / "assets")
            done = subprocess.run([program, block.place], cwd=folder, capture_output=True, text=True, check=False)
        print(f"{block.place} ran")
        if done.returncode != 0:
            yield f"{block.place}: the program ended with {done.returncode}\n{done.stdout}{done.stderr}"
        elif block.output is not None and done.stdout != block.output:
            yield f"{block.place}: the page shows other output than this:\n{done.stdout}"


def main(command, path, *languages):
    programs = [block for block in own_blocks() if block.language in languages and MAIN.search(block.code)]
    if command == "write":
        write(Path(path), programs)
    else:
        sys.exit("\n".join(failures(Path(path).resolve(), programs)) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
