"""Time whole runs of isohull generate, and print the table of docs/performance.md. Start it with tools/bench.sh."""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

LARGE = 65536
SMALL = round(LARGE / 10**0.5)
OVERWORLD = Path(__file__).resolve().parents[1] / "assets/recipes/overworld.json"
LOOPBACK = ["--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo", "--mca", "oob_tcp_if_include", "lo"]


def measure(command: list[str], world: Path) -> tuple[float, float, float]:
    """Seconds, the peak resident MB of the largest process, and the file's MB."""
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command, "-o", world], capture_output=True, check=True)
    figures = time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024, world.stat().st_size / 2**20
    world.unlink()
    return figures


def compare(program: Path, baseline: Path, repetitions: int) -> None:
    """One thread's time and memory against those of the preset in an earlier release."""
    world = ["generate", "--seed", "1", "--size", "32768x8192", "--pixels-per-meter", "32", "--threads", "1"]
    cases = {
        "mixed, before": [str(baseline), *world],
        "mixed (target: 0.67x)": [str(program), *world],
        "overworld.json (target: 2x, 64 MB)": [str(program), *world, "--recipe", str(OVERWORLD)],
    }
    with tempfile.TemporaryDirectory(dir=program.parent) as folder:
        rounds = [[measure(case, Path(folder, "world.ihw")) for case in cases.values()] for _ in range(repetitions)]
    before = statistics.median(runs[0][0] for runs in rounds)
    print("| generator | s | against before | peak memory, MB |\n| --- | --- | --- | --- |")
    for index, title in enumerate(cases):
        seconds, memory = (statistics.median(runs[index][figure] for runs in rounds) for figure in range(2))
        print(f"| {title} | {seconds:.3f} | {seconds / before:.2f}x | {memory:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with isohull and isohull-mpi")
    parser.add_argument("--repetitions", type=int, default=5)
    parser.add_argument("--against", type=Path, help="instead, compare generators with this isohull of release 0.1")
    args = parser.parse_args()
    if args.against:
        compare(args.build / "isohull", args.against, args.repetitions)
        return

    def generate(side: int, threads: int, ranks: int = 0) -> list[str]:
        mpi = ["mpirun", "--allow-run-as-root", "--oversubscribe", *LOOPBACK, "-n", str(ranks)]
        program = [*mpi, f"{args.build}/isohull-mpi"] if ranks else [f"{args.build}/isohull"]
        world = ["--seed", "1", "--size", f"{side}x{side}", "--pixels-per-meter", "32"]
        return [*program, "generate", *world, "--threads", str(threads)]

    cases = {
        f"{SMALL:,} px, 2 threads": (SMALL, generate(SMALL, 2)),
        f"{LARGE:,} px, 2 threads": (LARGE, generate(LARGE, 2)),
        f"{LARGE:,} px, 1 rank of 1 thread": (LARGE, generate(LARGE, 1, 1)),
        f"{LARGE:,} px, 2 ranks of 1 thread": (LARGE, generate(LARGE, 1, 2)),
    }
    with tempfile.TemporaryDirectory(dir=args.build) as folder:
        world = Path(folder, "world.ihw")
        rounds = [[measure(command, world) for _, command in cases.values()] for _ in range(args.repetitions)]

    print("| square world | s | ns a pixel | peak memory, MB | file, MB |\n| --- | --- | --- | --- | --- |")
    costs = []
    for index, (title, (side, _)) in enumerate(cases.items()):
        seconds, memory, size = (statistics.median(runs[index][figure] for runs in rounds) for figure in range(3))
        costs.append(1e9 * seconds / side**2)
        print(f"| {title} | {seconds:.2f} | {costs[-1]:.2f} | {memory:.0f} | {size:.0f} |")
    print(f"\nAt ten times the area a pixel takes **{costs[1] / costs[0]:.2f}x** the time (target: within 1.2x).")
    print(f"Two ranks are **{costs[2] / costs[3]:.2f}x** one, start-up and merge included (target: 1.7x).")


if __name__ == "__main__":
    main()
