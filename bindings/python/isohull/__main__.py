"""The command line, as `isohull` and `python -m isohull`. It starts the compiled program that the package holds."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

PROGRAM = Path(__file__).parent / "bin/isohull"


def main() -> NoReturn:
    if sys.platform == "win32":
        # Windows cannot replace a process. The program gets Ctrl-C too, and must have time to remove unfinished files.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call([PROGRAM.with_suffix(".exe"), *sys.argv[1:]]))
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that.
    os.execv(PROGRAM, [str(PROGRAM), *sys.argv[1:]])


if __name__ == "__main__":
    main()
