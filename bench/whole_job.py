"""Time whole processes that go from PNG files to shapes, and print the first table of docs/performance.md."""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROUNDS = 7


def milliseconds_of(command: list[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("opencv_job", type=Path)
    parser.add_argument("maps", type=Path, nargs="+")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bake = [args.program, "bake", *args.maps, "--threads", "1", "-o", folder]
        commands = {
            "OpenCV 5: contours, and no files": [args.opencv_job, *args.maps],
            "isohull: contours": bake,
            "the same, with AVX2 forced": [*bake, "--isa", "avx2"],
            "isohull: fitted chains and polygons": [*bake, "--emit", "chains,polygons", "--pixels-per-meter", "32"],
        }
        rounds = [[milliseconds_of(command) for command in commands.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print(f"| {len(args.maps)} PNG files to JSON | ms | lead |\n| --- | --- | --- |")
    for title, median in zip(commands, medians, strict=True):
        print(f"| {title} | {median:,.0f} | {medians[0] / median:.1f}x |")
    print()


if __name__ == "__main__":
    main()
