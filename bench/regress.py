"""Compare the speed and the results of two builds of isohull, with isohull bench. Start it with tools/regress.sh.

Exits 1 if a hash changed or a slowdown is beyond both the threshold and the noise, 2 if the comparison could not be
made, and 3 if nothing failed but some benchmark was too noisy to tell.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from regress_suite import write_suite

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "regress"
GOOGLE_COMPARE = Path("/usr/share/benchmark/compare.py")
EXIT_FAILED = 2
TOO_OLD = "{} is from before isohull bench, which regression runs now use. See Upgrading in CHANGELOG.md."


class Failure(Exception):
    """The comparison could not be made."""


def output_of(*command: str | Path, stdin: bytes = b"") -> bytes:
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    if done.returncode != 0:
        raise Failure(f"{command[0]} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return done.stdout


def require(problem: str, *command: str | Path) -> str:
    try:
        return output_of(*command).decode(errors="replace").strip()
    except Failure:
        raise Failure(problem) from None


def build(source: Path, folder: Path) -> Path:
    output_of("cmake", "-S", source, "-B", folder, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", "-DISOHULL_TOOLS=ON")
    output_of("cmake", "--build", folder, "--target", "isohull_cli")
    return folder / "isohull"


def program_for(name: str | None) -> Path:
    """A saved baseline, a commit, or with no name, the working tree."""
    if name is None:
        print("Building the working tree", file=sys.stderr)
        return build(ROOT, WORK / "working-tree")
    if Path(name).is_file():
        program = Path(name).resolve()
        if "--against-program" not in require(TOO_OLD.format(name), program, "bench", "--help"):
            raise Failure(TOO_OLD.format(name))
        return program
    git = ("git", "-C", ROOT)
    unknown = f"{name} is neither a saved baseline nor a commit"
    commit = require(unknown, *git, "rev-parse", "--verify", f"{name}^{{commit}}")
    require(TOO_OLD.format(name), *git, "cat-file", "-e", f"{commit}:tools/cli/bench")
    print(f"Building {name}", file=sys.stderr)
    source = WORK / commit
    source.mkdir(parents=True, exist_ok=True)
    output_of("tar", "-x", "-C", source, stdin=output_of(*git, "archive", commit))
    return build(source, source / "build")


def compare(args: argparse.Namespace) -> int:
    base, new = program_for(args.base), program_for(args.new)
    args.out.mkdir(parents=True, exist_ok=True)
    results = [args.out / "base.json", args.out / "new.json"]
    flags = [f"--against-program={base}", f"--baseline-output={results[0]}"]
    flags += [f"--output={args.out / name}" for name in ("new.json", "report.md", "report.html")]
    flags += ["--instructions", "--repetitions=1"] if args.instructions else ["--no-instructions"]
    if not args.instructions:
        flags.append(f"--repetitions={args.repetitions}")
    if args.threshold is not None:
        flags.append(f"--threshold={args.threshold}")
    if args.accept_hashes is not None:
        flags.append(f"--accept-hashes={args.accept_hashes or '.'}")
    with tempfile.TemporaryDirectory() as folder:
        suite = write_suite(Path(folder), args.maps, args.filter, partial(output_of, new))
        status = subprocess.run([new, "bench", suite, *flags], check=False).returncode
    if status < 0 or status == EXIT_FAILED:
        return EXIT_FAILED
    if GOOGLE_COMPARE.exists():
        report = output_of("/usr/bin/python3", GOOGLE_COMPARE, "--no-color", "benchmarks", *results)
        (args.out / "compare.txt").write_bytes(report)
    print(f"The reports are in {args.out}", file=sys.stderr)
    return status


def save(args: argparse.Namespace) -> int:
    shutil.copy(program_for(args.commit), args.file)
    return 0


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/regress.sh", description=__doc__)
    commands = parser.add_subparsers(required=True)
    comparing = commands.add_parser("compare", help="compare two builds")
    comparing.set_defaults(command=compare)
    comparing.add_argument("base", help="a commit, or a saved baseline")
    comparing.add_argument("new", nargs="?", help="the same (default: the working tree)")
    comparing.add_argument("--maps", nargs="+", type=Path, default=[], help="your own images, or folders of them")
    comparing.add_argument("--filter", default="", help="only benchmarks that match this regular expression")
    comparing.add_argument("--accept-hashes", metavar="REGEX", help="benchmarks whose results are meant to change")
    comparing.add_argument("--instructions", action="store_true", help="count with callgrind instead of timing")
    comparing.add_argument("--threshold", type=float, help="in percent (default: 5, or 2 for instructions)")
    comparing.add_argument("--repetitions", type=int, default=40, help="timed pairs (default: 40)")
    comparing.add_argument("--out", type=Path, default=WORK / "report", help="the folder for the reports")
    saving = commands.add_parser("save", help="keep a build of isohull as a baseline")
    saving.set_defaults(command=save)
    saving.add_argument("file")
    saving.add_argument("commit", nargs="?", help="default: the working tree")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    try:
        return int(args.command(args))
    except (Failure, OSError, ValueError, re.error) as failure:
        print(failure, file=sys.stderr)
        return EXIT_FAILED


if __name__ == "__main__":
    sys.exit(main())
