#!/usr/bin/env python3
"""Write the licence texts of everything by others that is in a package.

Ninja knows each header and archive that went into a target. dpkg, conda or vcpkg knows the package that each came
from, and that has the text. A file of unknown origin, or a package without a text, is an error, so nothing is left out
silently.
"""

import argparse
import fnmatch
import functools
import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
RULE = "=" * 80
PREFACE = "isohull's own licence is in the file LICENSE. This package holds headers or code of the projects below.\n"

# The system that a package runs on supplies these, so they are not in it.
SYSTEM_PACKAGES = re.compile(r"libc6-dev.*|linux-libc-dev.*|sysroot_.*|kernel-headers_.*")
SYSTEM_FOLDERS = re.compile(r"/(Xcode[^/]*\.app|CommandLineTools|Microsoft Visual Studio|Windows Kits)/")
# Microsoft's packages have their licence in these forms as well as in plain text.
WORD_PROCESSORS = (".docx", ".rtf")
# Emscripten links these into every module, and they have licences of their own.
EMSCRIPTEN_RUNTIME = ("libc/musl/COPYRIGHT", "libcxx/LICENSE.TXT", "libcxxabi/LICENSE.TXT", "libunwind/LICENSE.TXT",
                      "compiler-rt/LICENSE.TXT")  # fmt: skip


class Unlicensed(Exception):
    """Something in the package has no licence text."""


@dataclass
class Notice:
    title: str
    text: str
    files: list[Path] = field(default_factory=list)


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read(file: Path) -> str:
    if not file.is_file():
        raise Unlicensed(f"the licence text {file} is missing")
    return file.read_text(encoding="utf-8", errors="replace").strip()


def built_into(build: Path, target: str) -> set[Path]:
    """The sources, headers and archives of a built target, but for those in its build folder."""
    # The tool `inputs` would leave out the objects of CMake's object libraries.
    inputs = re.findall(r'^"\w+" \[label="(.*)"\]$', run("ninja", "-C", build, "-t", "graph", target), re.MULTILINE)
    objects = [name for name in inputs if name.endswith((".o", ".obj"))]
    if not objects:
        raise Unlicensed(f"nothing is compiled for {target} in {build}")
    record = run("ninja", "-C", build, "-t", "deps", *objects)
    if "deps not found" in record:
        raise Unlicensed(f"{target} has not been built in {build}")
    names = {line.strip() for line in record.splitlines() if line.startswith(" ")}
    names.update(name for name in inputs if name.endswith((".a", ".lib")))
    files = {(build / name).resolve() for name in names}
    return {file for file in files if not file.is_relative_to(build.resolve())}


def emscripten_of(file: Path) -> Path | None:
    """Emscripten copies its headers into a cache, of which no package knows."""
    return next((parent for parent in file.parents if (parent / "emcc.py").is_file()), None)


def emscripten_notices(home: Path) -> list[Notice]:
    notices = [Notice("Emscripten", read(home / "LICENSE"))]
    for name in EMSCRIPTEN_RUNTIME:
        notices.append(Notice(f"Emscripten's {Path(name).parent.name}", read(home / "system/lib" / name)))
    return notices


def conda_notices(prefix: Path, files: set[Path]) -> list[Notice]:
    notices, unknown = [], set(files)
    for record in sorted((prefix / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text(encoding="utf-8"))
        used = files & {prefix / name for name in package["files"]}
        unknown -= used
        if not used or SYSTEM_PACKAGES.fullmatch(package["name"]):
            continue
        folder = Path(package["extracted_package_dir"], "info/licenses")
        listed = sorted(file for file in folder.rglob("*") if file.is_file())
        texts = [read(file) for file in listed if file.suffix.lower() not in WORD_PROCESSORS]
        if not texts:
            raise Unlicensed(f"{package['name']} has no licence text in {folder}")
        notices.append(Notice(f"{package['name']} {package['version']}", "\n\n".join(texts), sorted(used)))
    refuse_unknown(unknown)
    return notices


def vcpkg_notices(installed: Path, files: set[Path]) -> list[Notice]:
    notices, unknown = [], set(files)
    for listing in sorted((installed / "vcpkg/info").glob("*.list")):
        if used := files & {installed / name for name in listing.read_text(encoding="utf-8").splitlines()}:
            unknown -= used
            port, version, triplet = listing.stem.split("_", 2)
            text = read(installed / triplet / "share" / port / "copyright")
            notices.append(Notice(f"{port} {version}", text, sorted(used)))
    refuse_unknown(unknown)
    return notices


Installer = Callable[[Path, set[Path]], list[Notice]]
# Each leaves its records in the folder that it installs into.
INSTALLERS: dict[str, Installer] = {"conda-meta": conda_notices, "vcpkg/info": vcpkg_notices}


@functools.cache
def installer_of(folder: Path) -> tuple[Path, Installer] | None:
    for records, installer in INSTALLERS.items():
        for prefix in (folder, *folder.parents):
            if (prefix / records).is_dir():
                return prefix, installer
    return None


def debian_field(paragraph: str, name: str) -> str:
    found = re.search(rf"^{name}:(.*(?:\n[ \t].*)*)", paragraph, re.MULTILINE)
    return found[1].strip() if found else ""


def may_cover(pattern: str, package: str, files: list[Path]) -> bool:
    """Whether a pattern of Debian's, which is for the source tree, may mean what was used of the package."""
    if package.startswith("libboost"):  # Its other patterns take megabytes, and mostly list authors.
        return pattern == "*"
    if pattern.startswith("debian/"):
        return False
    only_headers = all(file.is_relative_to("/usr/include") for file in files)
    return not only_headers or any(fnmatch.fnmatch(file.name, Path(pattern).name) for file in files)


def debian_text(package: str, files: list[Path]) -> str:
    """The package's copyright file, without what is about other files, and with the licences that it only refers to."""
    text = read(Path("/usr/share/doc", package, "copyright"))
    if text.startswith("Format:"):
        paragraphs = re.split(r"\n\s*\n", text)[1:]
        kept = [
            paragraph
            for paragraph in paragraphs
            if any(may_cover(pattern, package, files) for pattern in debian_field(paragraph, "Files").split())
        ]
        names = {name for paragraph in kept for name in licence_names(paragraph)}
        kept += [each for each in paragraphs if not debian_field(each, "Files") and names & licence_names(each)]
        text = "\n\n".join(kept)
    common = {Path(name).resolve() for name in re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)}
    return "\n\n".join([text, *map(read, sorted(common))])


def licence_names(paragraph: str) -> set[str]:
    return set(re.split(r"[ ,|]+", debian_field(paragraph, "License").partition("\n")[0].lower()))


def debian_notices(files: set[Path]) -> list[Notice]:
    if not files or not shutil.which("dpkg-query"):
        refuse_unknown(files)
        return []
    # dpkg knows some files of /usr/lib only by their names in /lib.
    known_as = {str(file): file for file in files} | {str(file).removeprefix("/usr"): file for file in files}
    owned: defaultdict[str, list[Path]] = defaultdict(list)
    for listing in Path("/var/lib/dpkg/info").glob("*.list"):
        for name in known_as.keys() & listing.read_text(encoding="utf-8", errors="replace").splitlines():
            owned[listing.stem].append(known_as[name])
    refuse_unknown(files.difference(*owned.values()))
    notices = []
    for owner, used in sorted(owned.items()):
        package = owner.partition(":")[0]
        if not SYSTEM_PACKAGES.fullmatch(package):
            version = run("dpkg-query", "--show", "--showformat=${Version}", owner)
            notices.append(Notice(f"{package} {version}", debian_text(package, used), sorted(used)))
    return notices


def refuse_unknown(files: set[Path]) -> None:
    if files:
        raise Unlicensed(f"{min(files)} is from no package of dpkg, conda or vcpkg, so its licence is not known")


def notices_for(files: Iterable[Path]) -> list[Notice]:
    installed: defaultdict[tuple[Path, Installer], set[Path]] = defaultdict(set)
    emscriptens, others = set(), set()
    for file in files:
        if home := emscripten_of(file):
            emscriptens.add(home)
        elif origin := installer_of(file.parent):
            installed[origin].add(file)
        elif not file.is_relative_to(CHECKOUT) and not SYSTEM_FOLDERS.search(file.as_posix()):
            others.add(file)
    notices = debian_notices(others)
    for (prefix, installer), used in sorted(installed.items(), key=lambda item: item[0][0]):
        notices += installer(prefix, used)
    for home in sorted(emscriptens):
        notices += emscripten_notices(home)
    return notices


def as_text(notices: list[Notice], bundled: set[Path]) -> str:
    """Gives each text once, under the names of all the packages that have it."""
    headings: defaultdict[str, list[str]] = defaultdict(list)
    for notice in notices:
        copies = ", ".join(file.name for file in notice.files if file in bundled)
        heading = f"{notice.title}, as {copies}" if copies else notice.title
        if heading not in headings[notice.text]:
            headings[notice.text].append(heading)
    return "\n".join([PREFACE, *("\n".join([RULE, *lines, RULE, "", text, ""]) for text, lines in headings.items())])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the file to write, usually THIRD-PARTY-NOTICES.txt")
    parser.add_argument("--built", nargs=2, action="append", default=[], metavar=("FOLDER", "TARGET"),
                        help="a target that is in the package, and the folder that Ninja built it in")  # fmt: skip
    parser.add_argument("--bundled", nargs="*", action="extend", type=Path, default=[], metavar="FILE",
                        help="installed libraries of which the package holds copies")  # fmt: skip
    parser.add_argument("--also", nargs=2, action="append", default=[], metavar=("TITLE", "FILE"),
                        help="a text for code that was generated in a build folder")  # fmt: skip
    parser.add_argument("--system", action="append", type=Path, default=[], metavar="FOLDER",
                        help="headers of the program that loads the package, such as Python's")  # fmt: skip
    arguments = parser.parse_args()
    bundled = {file.resolve() for file in arguments.bundled}
    try:
        files = bundled.union(*(built_into(Path(folder), target) for folder, target in arguments.built))
        for folder in arguments.system:
            files = {file for file in files if not file.is_relative_to(folder.resolve())}
        notices = notices_for(files) + [Notice(title, read(Path(file))) for title, file in arguments.also]
    except Unlicensed as error:
        sys.exit(f"{parser.prog}: {error}")
    arguments.output.write_text(as_text(notices, bundled), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
