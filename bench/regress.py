"""Compare the speed and the results of two builds of isohull. Start it with tools/regress.sh.

Exits 1 if a hash changed or a slowdown is beyond both the threshold and the noise, 2 if the comparison could not be
made, and 3 if nothing failed but some benchmark was too noisy to tell.
"""

import argparse
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "regress"
GOOGLE_COMPARE = Path("/usr/share/benchmark/compare.py")
# A process keeps its luck with memory layout, so each is used for only a few turns.
TURNS_PER_PROCESS = 8
LEAST_REPETITIONS = 8
EXIT_REGRESSED, EXIT_FAILED, EXIT_NOISY = 1, 2, 3

Run = dict[str, Any]


class Failure(Exception):
    """The comparison could not be made."""


def output_of(*command: str | Path, stdin: bytes | None = None) -> bytes:
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    if done.returncode != 0:
        raise Failure(f"{command[0]} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return done.stdout


def build(source: Path, folder: Path) -> Path:
    options = ["-DCMAKE_BUILD_TYPE=Release", "-DISOHULL_TOOLS=OFF", "-DISOHULL_REGRESSION=ON"]
    output_of("cmake", "-S", source, "-B", folder, "-G", "Ninja", *options)
    output_of("cmake", "--build", folder, "--target", "isohull_regress")
    return folder / "bench" / "isohull_regress"


def program_for(name: str | None) -> Path:
    """A saved baseline, a commit, or with no name, the working tree."""
    if name is not None and Path(name).is_file():
        return Path(name).resolve()
    if name is None:
        print("Building the working tree", file=sys.stderr)
        return build(ROOT, WORK / "working-tree")
    try:
        commit = output_of("git", "-C", ROOT, "rev-parse", "--verify", f"{name}^{{commit}}").decode().strip()
    except Failure:
        raise Failure(f"{name} is neither a saved baseline nor a commit") from None
    print(f"Building {name}", file=sys.stderr)
    source = WORK / commit
    source.mkdir(parents=True, exist_ok=True)
    output_of("tar", "-x", "-C", source, stdin=output_of("git", "-C", ROOT, "archive", commit))
    return build(source, source / "build")


class Server:
    """A running isohull_regress; regress.cpp describes the exchange."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        self.names = list(self.lines_until(""))
        self.context: dict[str, Any] = {}

    def lines_until(self, end: str) -> Iterator[str]:
        assert self.process.stdout
        for line in self.process.stdout:
            if line.rstrip("\n") == end:
                return
            yield line.rstrip("\n")
        raise Failure("a benchmark program stopped early")

    def run(self, name: str) -> Run:
        print(name, file=self.process.stdin, flush=True)
        report = json.loads("\n".join(self.lines_until(".")))
        self.context = report["context"]
        run: Run = report["benchmarks"][0]
        return run


@contextmanager
def serve(command: list[str | Path], maps: list[str]) -> Iterator[Server]:
    arguments = [*command, "--benchmark_min_time=0", *maps]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield Server(process)


def shared_names(servers: list[Server], pattern: str) -> list[str]:
    names = [name for name in servers[0].names if name in servers[1].names and re.search(pattern, name)]
    if not names:
        raise Failure(f"no benchmark matches {pattern}; there are {', '.join(servers[0].names)}")
    return names


def report_unshared(programs: list[Path], args: argparse.Namespace) -> None:
    with ExitStack() as stack:
        base, new = (stack.enter_context(serve([program], args.maps)).names for program in programs)
    for side, own, other in (("base", base, new), ("new", new, base)):
        for name in own:
            if name not in other and re.search(args.filter, name):
                print(f"{name:<26}not compared: only the {side} build has it")


@dataclass
class Change:
    name: str
    before: float
    after: float
    percent: float
    noise: float
    has_same_hash: bool

    def verdict(self, threshold: float, accepts_hash: bool) -> str:
        if not self.has_same_hash and not accepts_hash:
            return "HASH CHANGED"
        if abs(self.percent) > max(threshold, self.noise):
            return "SLOWER" if self.percent > 0 else "faster"
        return "too noisy to tell" if self.noise > 2 * threshold else "same"


def paired_change(name: str, before: list[Run], after: list[Run]) -> Change:
    """The median of the pairs' changes. The noise is the distance to its 99% sign-test bound, towards zero."""
    changes = sorted(100 * (b["real_time"] / a["real_time"] - 1) for a, b in zip(before, after, strict=True))
    count = len(changes)
    outside = 0
    while sum(math.comb(count, k) for k in range(outside + 2)) / 2**count <= 0.01:
        outside += 1
    middle = statistics.median(changes)
    bound = changes[outside] if middle > 0 else changes[-1 - outside]
    times = [statistics.median(run["real_time"] for run in runs) for runs in (before, after)]
    hashes = {run["label"] for run in before + after}
    return Change(name, times[0], times[1], middle, abs(middle - bound), len(hashes) == 1)


def write_google_reports(runs: list[dict[str, list[Run]]], context: dict[str, Any], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / "base.json", folder / "new.json"]
    for side, file in zip(runs, files, strict=True):
        listed = [run for repeats in side.values() for run in repeats]
        file.write_text(json.dumps({"context": context, "benchmarks": listed}, indent=1))
    if GOOGLE_COMPARE.exists():
        report = output_of("/usr/bin/python3", GOOGLE_COMPARE, "--no-color", "benchmarks", *files)
        (folder / "compare.txt").write_bytes(report)
    print(f"Google Benchmark's reports are in {folder}", file=sys.stderr)


def compare_times(programs: list[Path], args: argparse.Namespace) -> list[Change]:
    # Cores of a shared machine differ from moment to moment, so both sides use the same one.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    runs: list[dict[str, list[Run]]] = [{}, {}]
    for first in range(0, args.repetitions, TURNS_PER_PROCESS):
        print(f"Timing: {first} of {args.repetitions} repetitions done", file=sys.stderr)
        with ExitStack() as stack:
            servers = [stack.enter_context(serve([program], args.maps)) for program in programs]
            for name in shared_names(servers, args.filter):
                for turn in range(first, min(first + TURNS_PER_PROCESS, args.repetitions)):
                    for side in (turn % 2, 1 - turn % 2):
                        runs[side].setdefault(name, []).append(servers[side].run(name))
    write_google_reports(runs, servers[0].context, args.out)
    return [paired_change(name, runs[0][name], runs[1][name]) for name in runs[0]]


def millions_in(dump: Path) -> float:
    total = re.search(r"^totals: ([1-9]\d*)", dump.read_text(), re.MULTILINE)
    if total is None:
        raise Failure("callgrind counted no instructions")
    return int(total[1]) / 1e6


def compare_instructions(programs: list[Path], args: argparse.Namespace) -> list[Change]:
    callgrind = [
        "valgrind",
        "-q",
        "--tool=callgrind",
        "--trace-children=yes",
        "--instr-atstart=no",
        "--toggle-collect=*timed_bakes*",
        "--toggle-collect=isohull::bench::timed_work*",
    ]
    changes = []
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        servers = [
            stack.enter_context(serve([*callgrind, f"--callgrind-out-file={folder}/{side}", program], args.maps))
            for side, program in enumerate(programs)
        ]
        for dump, name in enumerate(shared_names(servers, args.filter), 1):
            print(f"Counting: {name}", file=sys.stderr)
            hashes = {server.run(name)["label"] for server in servers}
            before, after = (millions_in(Path(folder, f"{side}.{dump}")) for side in (0, 1))
            changes.append(Change(name, before, after, 100 * (after / before - 1), 0, len(hashes) == 1))
    return changes


def compare(args: argparse.Namespace) -> int:
    if args.repetitions < LEAST_REPETITIONS:
        raise Failure(f"telling a change from noise takes at least {LEAST_REPETITIONS} repetitions")
    programs = [program_for(args.base), program_for(args.new)]
    changes = (compare_instructions if args.instructions else compare_times)(programs, args)
    threshold = args.threshold if args.threshold is not None else 2 if args.instructions else 5
    unit = "M instr" if args.instructions else "ms"
    print(f"{'benchmark':<26}{'base ' + unit:>14}{'new ' + unit:>14}{'change':>9}{'noise':>8}")
    verdicts = set()
    for change in changes:
        accepts_hash = args.accept_hashes is not None and re.search(args.accept_hashes, change.name) is not None
        verdict = change.verdict(threshold, accepts_hash)
        verdicts.add(verdict)
        figures = f"{change.before:14.2f}{change.after:14.2f}{change.percent:+8.1f}%{change.noise:7.1f}%"
        remark = ", new hash accepted" if accepts_hash and not change.has_same_hash else ""
        print(f"{change.name:<26}{figures}  {verdict}{remark}")
    report_unshared(programs, args)
    if verdicts & {"SLOWER", "HASH CHANGED"}:
        return EXIT_REGRESSED
    return EXIT_NOISY if "too noisy to tell" in verdicts else 0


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
    comparing.add_argument("--maps", nargs="+", default=[], help="your own images, or folders of them")
    comparing.add_argument("--filter", default="", help="only benchmarks that match this regular expression")
    comparing.add_argument("--accept-hashes", metavar="REGEX", help="benchmarks whose results are meant to change")
    comparing.add_argument("--instructions", action="store_true", help="count with callgrind instead of timing")
    comparing.add_argument("--threshold", type=float, help="in percent (default: 5, or 2 for instructions)")
    comparing.add_argument("--repetitions", type=int, default=40, help="timed pairs (default: 40)")
    comparing.add_argument("--out", type=Path, default=WORK / "report", help="the folder for the JSON")
    saving = commands.add_parser("save", help="keep a build's benchmark program as a baseline")
    saving.set_defaults(command=save)
    saving.add_argument("file")
    saving.add_argument("commit", nargs="?", help="default: the working tree")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    try:
        return int(args.command(args))
    except (Failure, OSError, re.error) as failure:
        print(failure, file=sys.stderr)
        return EXIT_FAILED


if __name__ == "__main__":
    sys.exit(main())
