"""Turn a run of isohull_bench into the tables of docs/performance.md, and optionally its chart."""

import argparse
import json
import statistics
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

WORKLOADS = ("maps", "caves", "noise", "sprites", "giant_contour")
PEERS = ("opencv4", "opencv5", "opencv5_link_runs")
ISAS = ("scalar", "sse2", "avx2", "avx512", "neon")
HARD_SHAPES = ("spiral", "comb", "long_comb", "checkerboard", "nested_rings", "perforated")
STAGES = ("read", "read_and_trace", "simplify", "untangle", "hull", "distance")
EXTRAS = ("sharp", "blocky", "materials", "triangles")

Row = list[str]


class Results:
    """Medians over repetitions. Asking for a benchmark that did not run raises KeyError."""

    def __init__(self, file: Path) -> None:
        self.runs: dict[str, list[dict[str, float]]] = defaultdict(list)
        for run in json.loads(file.read_text())["benchmarks"]:
            if run["run_type"] == "iteration":
                self.runs["/".join(run["run_name"].split("/")[:2])].append(run)
        self.runs = dict(self.runs)

    def __call__(self, name: str, figure: str = "real_time") -> float:
        return statistics.median(run[figure] for run in self.runs[name])

    def has(self, *names: str) -> bool:
        return all(name in self.runs for name in names)

    def time(self, name: str) -> str:
        if not self.has(name):
            return ""
        return f"{self(name):.3g}" if self(name) < 100 else f"{self(name):,.0f}"

    def best_peer(self, workload: str) -> float | None:
        names = (f"{workload}/{peer}" for peer in PEERS)
        return min((self(name) for name in names if self.has(name)), default=None)


def peer_rows(results: Results) -> Iterator[Row]:
    for workload in WORKLOADS:
        peer, ours, avx2 = results.best_peer(workload), f"{workload}/isohull", f"{workload}/isohull_avx2"
        if peer is None or not results.has(ours):
            continue
        times = [results.time(f"{workload}/{contender}") for contender in ("isohull", *PEERS, "floor")]
        with_avx2 = f"{peer / results(avx2):.1f}x" if results.has(avx2) else ""
        yield [workload, *times, f"**{peer / results(ours):.1f}x**", with_avx2]


def fitted_rows(results: Results) -> Iterator[Row]:
    for workload in WORKLOADS:
        for route in ("whole", "per_tile"):
            one, two, profile = (f"{workload}/fitted_{route}{end}" for end in ("", "_2_threads", "_profile"))
            if results.has(one, two, profile):
                title = f"{workload}, {route.replace('_', ' ')}"
                yield [title, results.time(one), results.time(two), f"{results(profile, 'pieces_percent'):.0f}%"]


def thread_rows(results: Results) -> Iterator[Row]:
    for workload in WORKLOADS:
        one, two, beside, share = (
            f"{workload}/{name}" for name in ("isohull", "isohull_2_threads", "beside_another", "serial_share")
        )
        if not results.has(one, two):
            continue
        separate = f"{2 * results(one) / results(beside):.2f}x" if results.has(beside) else ""
        serial = f"{results(share, 'serial_percent'):.1f}%" if results.has(share) else ""
        yield [workload, results.time(two), f"**{results(one) / results(two):.2f}x**", separate, serial]


def ratio_rows(results: Results) -> Iterator[Row]:
    best = next((isa for isa in reversed(ISAS) if results.has(f"stage_distance/{isa}")), "")
    for title, slow, fast in (
        (f"distance kernel, {best} against scalar", "stage_distance/scalar", f"stage_distance/{best}"),
        ("maps, against Chipmunk2D", "maps/chipmunk", "maps/isohull"),
        ("maps, against GEOS's simplifier alone", "maps/geos_simplify", "maps/isohull"),
        ("maps, decomposition against GEOS's triangulation", "maps/geos_delaunay", "maps/decompose"),
    ):
        if results.has(slow, fast):
            ratio = f"**{results(slow) / results(fast):.1f}x**"
            yield [title, f"{results.time(fast)} against {results.time(slow)} ms", ratio]
    if results.has(name := "caves/memory"):
        peak, size = results(name, "peak_mb"), results(name, "input_mb")
        yield ["caves, peak memory", f"{peak:.1f} of {size:.0f} MB", f"**{100 * peak / size:.0f}%**"]


def growth_rows(results: Results) -> Iterator[Row]:
    pairs = [(shape, "isohull") for shape in HARD_SHAPES] + [("holes", "decompose"), ("long_ring", "decompose")]
    for shape, contender in pairs:
        small, large = f"{shape}_small/{contender}", f"{shape}_large/{contender}"
        if not results.has(small, large):
            continue
        row = [shape if contender == "isohull" else f"{shape}, decomposed", results.time(large)]
        row.append(f"{results(large) / results(small):.1f}x")
        small, large = f"{shape}_small/memory", f"{shape}_large/memory"
        if results.has(small, large):
            peak = results(large, "peak_mb")
            row += [f"{peak:,.0f}", f"{peak / results(small, 'peak_mb'):.1f}x"]
        yield row + [""] * (5 - len(row))


def generator_rows(results: Results) -> Iterator[Row]:
    pixels = 16384 * 4096
    names = [f"generate_{kind}" for kind in ("mixed", "overworld", "asteroids", "air", "rock")]
    for name in (*names, "fractal_of_5_octaves"):
        if results.has(f"{name}/isohull", "generate_mixed/isohull"):
            own, mixed = (results(f"{each}/isohull", "cpu_time") for each in (name, "generate_mixed"))
            yield [name, f"{1e6 * own / pixels:.3g}", f"{own / mixed:.2f}x"]


def call_rows(results: Results) -> Iterator[Row]:
    lines = ("rounded_line", "slanted_zigzag", "widening_zigzag", "spiral_line", "spiral_band")
    for name in (*lines, "fitted_circle", "fitted_star", "fitted_slanted_comb", "fitted_strip", "snapshots"):
        small, large = f"{name}_small/call", f"{name}_large/call"
        if results.has(small, large):
            yield [name, results.time(large), f"{results(large) / results(small):.1f}x"]


def crater_rows(results: Results) -> Iterator[Row]:
    for title, contender in (
        ("2,048 px world", "isohull"),
        ("the same, with the Box2D update", "with_box2d"),
        ("1,000,000 px world", "million_px"),
        ("the same, with the Box2D update", "million_px_with_box2d"),
        ("Chipmunk2D", "chipmunk"),
        ("cutting out islands, 2,048 px world", "islands"),
        ("cutting out islands, 1,000,000 px world", "million_px_islands"),
        ("cutting out severed ground, 2,048 px world", "severed"),
        ("carving and filling one spot in turn", "one_spot"),
    ):
        if results.has(name := f"crater/{contender}"):
            yield [title, f"{results(name, 'median_us'):.0f}", f"{results(name, 'p99_us'):.0f}"]


def siege_rows(results: Results) -> Iterator[Row]:
    if not results.has(name := "siege/scene"):
        return
    for title, figure in (("median", "median"), ("99th", "p99"), ("99.9th", "p999"), ("worst", "worst")):
        time = results(name, f"{figure}_us")
        yield [title, f"{time:,.0f}", f"{time / results(name, 'crater_us'):.0f}"]


def debris_rows(results: Results) -> Iterator[Row]:
    for call in ("cut", "stamp", "rescue", "nick"):
        names = [f"debris_{call}/{piece}" for piece in ("lump", "painted", "caves")]
        if results.has(*names):
            yield [call, *map(results.time, names)]


def world_rows(results: Results) -> Iterator[Row]:
    for title, slow in (
        ("lead over Chipmunk2D", "crater/chipmunk"),
        ("1,000,000 px world against 2,048 px", "crater/million_px"),
    ):
        if results.has(slow, "crater/isohull"):
            ratios = (results(slow, figure) / results("crater/isohull", figure) for figure in ("median_us", "p99_us"))
            yield [title, "**{:.2f}x** at the median, {:.2f}x at the 99th percentile".format(*ratios)]
    for title, name in (("2,048 px", "crater/islands"), ("1,000,000 px", "crater/million_px_islands")):
        if results.has(name):
            yield [f"islands add to the median crater, {title}", f"**{results(name, 'added_percent'):.0f}%**"]
    if results.has(name := "crater/background"):
        share = f"**{results(name, 'added_percent'):.0f}%** of running it"
        yield ["starting, finishing and freeing a background commit", share]
    if results.has(name := "world/memory"):
        size, tiles = results(name, "loaded_mb"), results(name, "mixed_tiles")
        each = f"**{1024 * size / tiles:.1f} KB** a mixed tile: {size:.0f} MB for {tiles:,.0f}"
        yield ["memory", each]
    if results.has(name := "world/million_edits"):
        yield ["growth over a million edits in one place", f"**{results(name, 'growth_mb'):.2f} MB**"]


def extra_rows(results: Results) -> Iterator[Row]:
    routes = [workload + route for workload in WORKLOADS for route in ("", "_per_tile")]
    for route in (*routes, "crater", "crater_and_storage"):
        names = [f"extra_{extra}/{route}" for extra in EXTRAS]
        ratios = [f"{results(name, 'ratio'):.2f}x" if results.has(name) else "" for name in names]
        if any(ratios):
            yield [route.replace("_", " "), *ratios]


def print_table(header: Row, rows: Iterator[Row]) -> None:
    if listed := list(rows):
        print("\n".join("| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *listed]), end="\n\n")


def chart(results: Results) -> str:
    """For each workload, bars of time as a share of the best OpenCV route's."""
    parts = []
    y = 14
    for workload in WORKLOADS:
        if (peer := results.best_peer(workload)) is None:
            continue
        parts.append(f'<text x="10" y="{y + 30}" font-weight="bold">{workload.replace("_", " ")}</text>')
        for label, time, colour in (
            ("best OpenCV route", peer, "#94a3b8"),
            ("isohull", results(f"{workload}/isohull"), "#047857"),
            ("only reading the samples", results(f"{workload}/floor"), "#fbbf24"),
        ):
            width = 380 * time / peer
            parts.append(f'<rect x="120" y="{y}" width="{width:.1f}" height="15" fill="{colour}"/>')
            parts.append(f'<text x="{126 + width:.1f}" y="{y + 12}">{label}, {time:.3g} ms</text>')
            y += 17
        y += 14
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{y}" font-family="sans-serif" font-size="13">'
    return "\n".join([head, f'<rect width="700" height="{y}" fill="#fff"/>', *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path)
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    args = parser.parse_args()
    results = Results(args.json)
    peers = ["OpenCV 4.6", "OpenCV 5", "OpenCV 5 link runs"]
    print_table(["fitted chains and polygons, ms", "1 thread", "2 threads", "making pieces"], fitted_rows(results))
    print_table(["ms", "isohull", *peers, "floor", "lead", "lead with AVX2"], peer_rows(results))
    print_table(["workload", "2 threads, ms", "gain", "two separate bakes", "serial share"], thread_rows(results))
    print_table(["figure", "measured", "ratio"], ratio_rows(results))
    print_table(["shape", "large, ms", "time growth", "large, MB", "memory growth"], growth_rows(results))
    print_table(["input", "large, ms", "time growth"], call_rows(results))
    print_table(["crater", "median, µs", "99th percentile, µs"], crater_rows(results))
    print_table(
        ["debris of 1,024 px, ms", "a solid lump", "the same with colours", "layered caves"], debris_rows(results)
    )
    print_table(["frame", "µs", "in plain craters"], siege_rows(results))
    print_table(["live world", "measured"], world_rows(results))
    print_table(["generator", "CPU, ns a pixel", "against mixed"], generator_rows(results))
    print_table(["time against without", *EXTRAS], extra_rows(results))
    isas = [isa for isa in ISAS if results.has(f"stage_read/{isa}")]
    stages = ([stage, *(results.time(f"stage_{stage}/{isa}") for isa in isas)] for stage in STAGES if isas)
    print_table(["stage, ms", *isas], stages)
    if args.chart:
        args.chart.write_text(chart(results))


if __name__ == "__main__":
    main()
