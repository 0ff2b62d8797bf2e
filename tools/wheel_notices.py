#!/usr/bin/env python3
"""Add to a wheel the licence texts of everything by others that is in it. It needs the package `wheel`."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

NOTICES = "THIRD-PARTY-NOTICES.txt"
OWN_LICENCE = "License-File: LICENSE\n"
# auditwheel puts a digest into the name of each library that it copies.
DIGEST = re.compile(r"-[0-9a-f]{8}(?=\.)")


def run(*arguments: str | Path) -> None:
    if subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL).returncode != 0:
        sys.exit(1)


def original_of(copy: Path, folders: list[Path]) -> Path:
    name = DIGEST.sub("", copy.name)
    for folder in folders:
        if (folder / name).is_file():
            return folder / name
    sys.exit(f"The wheel holds {name}, which is in none of the folders of --bundled-from.")


def python_headers(build: Path) -> Path:
    cache = (build / "CMakeCache.txt").read_text(encoding="utf-8")
    return Path(re.findall(r"^_Python_INCLUDE_DIR:INTERNAL=(.*)$", cache, re.MULTILINE)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="it is replaced")
    parser.add_argument("build", type=Path, help="the folder that Ninja built it in")
    parser.add_argument("--bundled-from", nargs="*", type=Path, default=[], metavar="FOLDER",
                        help="where auditwheel looked for libraries, in its order")  # fmt: skip
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        run("-m", "wheel", "unpack", "--dest", work, arguments.wheel)
        (content,) = Path(work).iterdir()
        (info,) = content.glob("*.dist-info")
        bundled = [original_of(copy, arguments.bundled_from) for copy in content.glob("isohull.libs/*")]
        run(Path(__file__).with_name("licences.py"), info / "licenses" / NOTICES, "--bundled", *bundled,
            "--built", arguments.build, "_native", "--built", arguments.build, "isohull_cli",
            "--system", python_headers(arguments.build))  # fmt: skip
        metadata = (info / "METADATA").read_text(encoding="utf-8")
        assert OWN_LICENCE in metadata
        metadata = metadata.replace(OWN_LICENCE, f"{OWN_LICENCE}License-File: {NOTICES}\n", 1)
        (info / "METADATA").write_text(metadata, encoding="utf-8", newline="\n")
        arguments.wheel.unlink()
        run("-m", "wheel", "pack", "--dest-dir", arguments.wheel.parent, content)


if __name__ == "__main__":
    main()
