"""Check that each language gives the command line's hashes for the cases of table.py.

usage: run.py PROGRAM LANGUAGE=COMMAND...

Each command runs in a folder that has cases.txt, with a line for each case:

    NAME TYPE WIDTH HEIGHT CHANNELS CHANNEL KEY LEVEL NODATA FILE ATLAS

A "-" stands for nothing. FILE is an image, NAME.pixels its decoded values, and ATLAS a file of JSON. For each way in
which the language takes the case, the command prints "NAME WAY ANSWER". The answer is the hash, those of the frames
with commas, or "error: " and the message.
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from table import CASES

LIBRARY_TYPES = ("uint8", "uint16", "float32")
HASH_DIGITS = 16


def ways_of(language, case):
    """What a language must answer, so that none passes by saying nothing."""
    has_pixels = case.pixels.dtype.name in LIBRARY_TYPES
    ways = {
        "c": {"path": True, "bytes": not case.atlas, "pixels": has_pixels and not case.atlas},
        "csharp": {"pixels": has_pixels},
        "python": {"path": True, "bytes": True, "pixels": True},
        "javascript": {"pixels": has_pixels},
    }
    return [way for way, is_taken in ways[language].items() if is_taken]


def write_case(folder, case):
    file, atlas = f"{case.name}.{case.file}", case.atlas and f"{case.name}.json"
    if case.file == "npy":
        np.save(folder / file, case.pixels)
    else:
        Image.fromarray(case.pixels).save(folder / file)
    (folder / f"{case.name}.pixels").write_bytes(case.pixels.tobytes())
    if atlas:
        (folder / atlas).write_text(json.dumps(case.atlas))
    height, width, channels = np.atleast_3d(case.pixels).shape
    words = [
        case.name,
        case.pixels.dtype.name,
        width,
        height,
        channels,
        case.channel,
        case.key,
        case.level,
        case.nodata,
    ]
    return " ".join("-" if word is None else str(word) for word in [*words, file, atlas])


def ask_program(program, folder, case):
    options = {"channel": case.channel, "key": case.key, "level": case.level, "nodata": case.nodata}
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    verb = ["sprites", "--atlas", f"{case.name}.json"] if case.atlas else ["bake"]
    command = [program, *verb, f"{case.name}.{case.file}", *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        return "error: " + done.stderr.strip()
    result = json.loads(done.stdout)
    bakes = result.get("frames", [result])
    return ",".join(bake["hash"] for bake in bakes) if all(bake["contours"] for bake in bakes) else "no shapes"


def is_right(case, answer, expected):
    if case.refusal:
        return answer.startswith("error: ") and case.refusal in answer
    return answer == expected and all(len(digits) == HASH_DIGITS for digits in answer.split(","))


def problems_of_program(expected):
    first_with = {}
    for case in CASES:
        answer = expected[case.name]
        if not is_right(case, answer, expected[case.same_as or case.name]):
            yield f"{case.name}: the command line gives {answer}"
        elif not case.refusal and first_with.setdefault(answer, case.name) != (case.same_as or case.name):
            yield f"{case.name} tests nothing, because it gives what {first_with[answer]} does"


def problems_of_language(language, answers, expected):
    for case in CASES:
        for way in ways_of(language, case):
            answer = answers.get((case.name, way), "nothing")
            if not is_right(case, answer, expected[case.name]):
                yield f"{case.name}: {language} gives {answer} from its {way}, not {expected[case.name]}"


def main(program, *runners):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "cases.txt").write_text("".join(write_case(folder, case) + "\n" for case in CASES))
        expected = {case.name: ask_program(Path(program).resolve(), folder, case) for case in CASES}
        problems = list(problems_of_program(expected))
        for language, command in (runner.split("=", 1) for runner in runners):
            lines = subprocess.check_output(shlex.split(command), cwd=folder, text=True).splitlines()
            answers = {(name, way): answer for name, way, answer in (line.split(" ", 2) for line in lines)}
            problems += problems_of_language(language, answers, expected)
            wrong = expected | {CASES[0].name: "0" * HASH_DIGITS}
            assert list(problems_of_language(language, answers, wrong)), "the check cannot fail"
            print(f"{language}: {len(answers)} answers to {len(CASES)} cases")
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main(*sys.argv[1:])
