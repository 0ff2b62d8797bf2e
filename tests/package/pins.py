"""Check that a command line gives the pinned hashes: pins.py PROGRAM [ARGUMENT...]"""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PORTABLE = Path(__file__).resolve().parents[1] / "portable"


def pins():
    """Each case's name, the arguments that define it, and its hash."""
    text = (PORTABLE / "pins.txt").read_text()
    cases = re.findall(r"^# isohull (.+)\n(?:#.*\n)*(\w+) (\w+)$", text, re.MULTILINE)
    assert len(cases) == len(re.findall(r"^\w", text, re.MULTILINE)) > 0, "a pin has no command"
    return [(name, shlex.split(command), pinned) for command, name, pinned in cases]


def hash_of(program, arguments):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(PORTABLE, folder, dirs_exist_ok=True)
        printed = subprocess.check_output([*program, *arguments, "--quiet"], cwd=folder)
        if "-o" in arguments:
            printed = subprocess.check_output([*program, "inspect", arguments[arguments.index("-o") + 1]], cwd=folder)
    return json.loads(printed)["hash"]


def main(name, *more):
    if not (found := shutil.which(name)):
        sys.exit(f"there is no program {name}")
    for case, arguments, pinned in pins():
        for way in (["--isa", "scalar", "--threads", "1"], ["--threads", "3"]):
            given = hash_of([Path(found).absolute(), *more], [*arguments, *way])
            if given != pinned:
                sys.exit(f"{case} with {' '.join(way)} gives {given}, not {pinned}")
    print(f"{name} gives the pinned hashes")


if __name__ == "__main__":
    main(*sys.argv[1:])
