"""Print the size of each C struct and the offset of each member. The argument is a C compiler."""

import subprocess
import sys
import tempfile
from pathlib import Path

from c_headers import INCLUDE, core, io, structs


def measure(compiler):
    source = "#include <isohull/isohull.h>\n#include <stdio.h>\nint main(void) {\n"
    for name, struct in sorted(structs(core() + io()).items()):
        members = [member.name for member in struct.members]
        source += f'printf("{name}:%zu", sizeof({name}));\n'
        source += "".join(f'printf(" {member}:%zu", offsetof({name}, {member}));\n' for member in members)
        source += 'puts("");\n'
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "layout"
        command = [compiler, "-I", INCLUDE, "-x", "c", "-", "-o", program]
        subprocess.run(command, input=source + "}\n", text=True, check=True)
        return subprocess.check_output([program], text=True)


if __name__ == "__main__":
    print(measure(sys.argv[1]), end="")
