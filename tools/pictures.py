"""Draw the pictures of docs/pictures. Each panel is an SVG that isohull wrote, with labels on top.

Usage: python3 tools/pictures.py PROGRAM FOLDER. It needs ImageMagick.
"""

import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree

ISLAND = Path(__file__).resolve().parent.parent / "assets/island.png"
INK, ACCENT, EARTH = "#0f172a", "#7c3aed", "#b08050"
FIGURE_WIDTH, GAP, CAPTION_HEIGHT = 880, 16, 30
LINE_WIDTH = 2

Point = list[float]


class Panel:
    """One bake, drawn `width` px wide. Labels are placed in the field's px."""

    def __init__(self, image: Path, flags: str, columns: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            outputs = ["-o", f"{folder}/a.svg", "-o", f"{folder}/a.json"]
            subprocess.run([sys.argv[1], "bake", image, *flags.split(), *outputs], check=True, capture_output=True)
            self.drawing = ElementTree.parse(f"{folder}/a.svg").getroot()
            self.shapes = json.loads(Path(f"{folder}/a.json").read_text())
        self.width = (FIGURE_WIDTH - GAP * (columns + 1)) / columns
        self.zoom = self.width / self.shapes["width"]
        self.height = self.zoom * self.shapes["height"]
        self.caption = ""
        self.labels: list[str] = []

    def rings(self, kind: str) -> list[list[Point]]:
        return [shape["points"] for shape in self.shapes[kind]]

    def dot(self, point: Point, radius: float = 2.5, fill: str = INK, stroke: str = "none") -> None:
        x, y = (round(self.zoom * value, 2) for value in point)
        self.labels.append(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="2"/>')

    def text(self, point: Point, words: str, rise: float = 0, colour: str = INK) -> None:
        x, y = (round(self.zoom * value, 2) for value in point)
        self.labels.append(f'<text x="{x}" y="{y - rise}" fill="{colour}">{words}</text>')

    def line(self, points: list[Point], style: str) -> None:
        places = " ".join(f"{self.zoom * x},{self.zoom * y}" for x, y in points)
        self.labels.append(f'<polyline points="{places}" fill="none" stroke="{ACCENT}" {style}/>')

    def arrow(self, start: Point, end: Point) -> None:
        x, y = (self.zoom * (a + b) / 2 for a, b in zip(start, end, strict=True))
        angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
        self.labels.append(f'<path d="M7,0L-6,6V-6z" fill="{INK}" transform="translate({x},{y}) rotate({angle})"/>')

    def dot_vertices(self, kind: str) -> int:
        points = [point for ring in self.rings(kind) for point in ring]
        for point in points:
            self.dot(point)
        return len(points)

    def svg(self) -> str:
        # The lines were chosen for the drawing's own size, which is larger.
        thickening = LINE_WIDTH / 1.5 * float(self.drawing.attrib["width"]) / self.width
        for element in self.drawing.iter():
            for key in {"stroke-width", "stroke-dasharray", "r"} & element.attrib.keys():
                element.set(key, str(float(element.attrib[key]) * thickening))
        self.drawing.attrib.update(width=str(self.width), height=str(self.height))
        caption = f'<text x="{self.width / 2}" y="{self.height + 20}" fill="{INK}">{self.caption}</text>'
        return ElementTree.tostring(self.drawing, encoding="unicode") + "".join(self.labels) + caption


def field_file(folder: Path, width: int, height: int, sample: Callable[[int, int], int]) -> Path:
    samples = bytes(sample(x, y) for y in range(height) for x in range(width))
    grey = f"P5 {width} {height} 255\n".encode() + samples
    file = folder / "field.png"
    subprocess.run(["convert", "-", "-background", EARTH, "-alpha", "shape", "-strip", file], input=grey, check=True)
    return file


def part_of_island(folder: Path, place: str) -> Path:
    file = folder / "part.png"
    subprocess.run(["convert", ISLAND, "-crop", place, "-strip", file], check=True)
    return file


def pixel_art(folder: Path, art: str) -> Path:
    rows = art.split()
    return field_file(folder, len(rows[0]), len(rows), lambda x, y: 255 if rows[y][x] == "#" else 0)


def samples(folder: Path) -> Iterator[Panel]:
    values = [[0, 0, 0, 0, 0, 0], [0, 60, 200, 255, 190, 0], [0, 255, 255, 255, 255, 60], [0, 0, 40, 60, 0, 0]]
    image = field_file(folder, len(values[0]), len(values), lambda x, y: values[y][x])
    for epsilon, caption in ((0, "samples, and the traced outline"), (0.25, "simplified with epsilon 0.25")):
        panel = Panel(image, f"--epsilon {epsilon} --emit contours", 2)
        panel.dot_vertices("contours")
        for y, row in enumerate(values):
            for x, value in enumerate(row):
                panel.text([x + 0.5, y + 0.5], str(value), rise=-5)
        panel.dot([0, 0], 4, ACCENT)
        panel.text([0.35, 0.25], "(0, 0)", colour=ACCENT)
        panel.caption = caption
        yield panel


def shapes(folder: Path) -> Iterator[Panel]:
    for lists, caption in (("hulls", "contours and hull"), ("polygons",) * 2, ("chains",) * 2, ("triangles",) * 2):
        panel = Panel(part_of_island(folder, "150x126+250+164"), f"--outline sharp --emit {lists}", 4)
        panel.caption = caption
        yield panel


def winding(folder: Path) -> Iterator[Panel]:
    def sample(x: int, y: int) -> int:
        depth = min(x, 87 - x, y, 27 - y)
        return 255 if 2 <= depth < 6 or depth >= 10 else 0

    panel = Panel(field_file(folder, 88, 28, sample), "--outline sharp --emit contours", 1)
    names = ("contour 0: an outer ring", "contour 1: a hole, whose parent is 0", "contour 2: its parent is 1")
    for ring, name in zip(panel.rings("contours"), names, strict=True):
        for start, end in zip(ring, ring[1:] + ring[:1], strict=True):
            panel.arrow(start, end)
        panel.dot(ring[0], 5)
        panel.text([ring[0][0] + 15, ring[0][1]], name, rise=-24)
    panel.caption = "each ring starts at its dot, and has the solid on its right"
    yield panel


def seams(folder: Path) -> Iterator[Panel]:
    for flags, caption in (("", "a whole bake"), ("--per-tile --tile 128", "per tile: the dashed lines are seams")):
        panel = Panel(part_of_island(folder, "384x320+500+100"), f"--emit chains {flags}", 2)
        panel.caption = caption
        yield panel


def ghosts(folder: Path) -> Iterator[Panel]:
    image = field_file(folder, 192, 56, lambda x, y: max(0, min(255, round(128 * (y - 27 + 12 * math.sin(x / 11))))))
    panel = Panel(image, "--per-tile --tile 64 --emit chains", 1)
    # The tile's other chain runs along the bottom of the field.
    [chain] = (chain for chain in panel.shapes["chains"] if chain["tile"] == [1, 0] and len(chain["points"]) > 2)
    panel.line(chain["points"], 'stroke-width="5"')
    for ghost, end in (("prev", 0), ("next", -1)):
        panel.line([chain[ghost], chain["points"][end]], 'stroke-width="3" stroke-dasharray="4"')
        panel.dot(chain[ghost], 6, "#fff", ACCENT)
        panel.text(chain[ghost], ghost, rise=-26, colour=ACCENT)
    for point in chain["points"]:
        panel.dot(point, 5, ACCENT)
    panel.caption = "the chain of the middle tile, and its two ghost vertices in the tiles beside it"
    yield panel


def epsilon(folder: Path) -> Iterator[Panel]:
    for flag, value in (("epsilon", 0.25), ("epsilon", 1), ("epsilon", 4), ("max-points", 8)):
        panel = Panel(part_of_island(folder, "130x124+583+8"), f"--emit contours --min-area 20 --{flag} {value}", 4)
        panel.caption = f"{flag} {value}: {panel.dot_vertices('contours')} vertices"
        yield panel


def styles(folder: Path) -> Iterator[Panel]:
    image = pixel_art(
        folder,
        """....................
           .######.............
           .######.............
           .##..##.........###.
           .##..##........####.
           .######.......#####.
           .######......######.
           ............#######.
           .##################.
           .##################.
           ....................""",
    )
    for style in ("smooth", "sharp", "blocky"):
        panel = Panel(image, f"--outline {style} --emit contours", 3)
        panel.caption = f"{style}: {panel.dot_vertices('contours')} vertices"
        yield panel


def scale(folder: Path) -> Iterator[Panel]:
    image = pixel_art(
        folder,
        """......................
           ...#..........##......
           ..............##......
           .......#..............
           .......#.........#....
           ..##...#...####..#.#..
           .####################.
           .#####..#############.
           .#####..#############.
           .####################.
           .####################.
           ......................""",
    )
    for pixels in (0, 32, 64):
        flags = f"--pixels-per-meter {pixels}" if pixels else ""
        panel = Panel(image, f"--outline sharp --epsilon 0.25 --emit polygons {flags}", 3)
        panel.caption = f"{pixels} px a metre" if pixels else "no scale"
        panel.caption += f": {len(panel.rings('polygons'))} polygons"
        yield panel


def overworld(scratch: Path, file: Path) -> None:
    """What `isohull export` draws of the bundled recipe, over a sky."""
    world, picture = scratch / "overworld.ihw", scratch / "overworld.png"
    recipe = ISLAND.with_name("recipes") / "overworld.json"
    backdrop = ["-size", "4096x760", "gradient:#8ec9f2-#d5ecfb", "-size", "4096x776", "xc:#d5ecfb", "-append"]
    commands: list[list[str | Path]] = [
        [sys.argv[1], "generate", "--recipe", recipe, "--seed", "7", "--size", "4096x1536", "-o", world],
        [sys.argv[1], "export", world, "-o", picture],
        ["convert", *backdrop, picture, "-composite", "-resize", "1760x", "-depth", "8", "-strip", file],
    ]
    for command in commands:
        subprocess.run(command, check=True, capture_output=True)


def save(panels: list[Panel], file: Path) -> None:
    height = GAP + max(panel.height for panel in panels) + CAPTION_HEIGHT
    parts = [f'<rect width="{FIGURE_WIDTH}" height="{height}" fill="#fff"/>']
    for column, panel in enumerate(panels):
        parts.append(f'<g transform="translate({GAP + column * (panel.width + GAP)},{GAP})">{panel.svg()}</g>')
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{FIGURE_WIDTH}" height="{height}" font-family="sans-serif" '
        f'font-size="14" text-anchor="middle">{"".join(parts)}</svg>'
    )
    file.write_text(svg + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sheet = [str(ISLAND.with_name("props.png")), "--grid", "64x64", "-o", f"{sys.argv[2]}/props.svg"]
    subprocess.run([sys.argv[1], "sprites", *sheet], check=True, capture_output=True)
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    for figure in (samples, shapes, winding, seams, ghosts, epsilon, styles, scale):
        with tempfile.TemporaryDirectory() as scratch:
            save(list(figure(Path(scratch))), Path(sys.argv[2]) / f"{figure.__name__}.svg")
    with tempfile.TemporaryDirectory() as scratch:
        overworld(Path(scratch), Path(sys.argv[2]) / "overworld.png")
