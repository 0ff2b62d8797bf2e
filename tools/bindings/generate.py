#!/usr/bin/env -S python3 -B
"""Write the parts of the bindings that follow from the library's headers. With --check, only say which are stale.

Options, brushes and queries are declared once, in C++. declarations.py reads them, and each for_*.py spells them in one
language. CONTRIBUTING.md says how to add one.
"""

import argparse
import sys
from collections.abc import Iterator

import for_c
import for_csharp
import for_javascript
import for_keys
import for_pinvoke
import for_python
from declarations import ROOT, read_library


def outputs() -> Iterator[tuple[str, str]]:
    """Each path with its text. The last ones are made from files that the earlier ones have written by then."""
    library = read_library()
    for language in (for_c, for_keys, for_python, for_javascript, for_csharp):
        yield from language.files(library).items()
    yield from for_pinvoke.files().items()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a file is stale")
    only_checks = parser.parse_args().check
    stale = []
    for name, text in outputs():
        path = ROOT / name
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        stale.append(name)
        if not only_checks:
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"wrote {name}")
    if only_checks and stale:
        sys.exit("Run tools/bindings/generate.py, because these are stale:\n  " + "\n  ".join(stale))


if __name__ == "__main__":
    main()
