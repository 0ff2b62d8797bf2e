"""Check that the library exports just what the headers declare, and that the test programs call all of that.

The arguments are nm, the library, and the programs of tests.
"""

import ctypes
import subprocess
import sys

from c_headers import core, functions, io


def symbols(nm, path, kind):
    listing = subprocess.check_output([nm, "--dynamic", kind, "--format=posix", path], text=True)
    return {line.split()[0] for line in listing.splitlines() if line.startswith("isohull_")}


def main(nm, library, *programs):
    declared = set(functions(core() + io()))
    exported = symbols(nm, library, "--defined-only")
    assert declared == exported, f"not both declared and exported: {declared ^ exported}"

    called = set().union(*(symbols(nm, program, "--undefined-only") for program in programs))
    wanted = declared if ctypes.CDLL(library).isohull_has_io() else set(functions(core()))
    assert wanted <= called, f"no test calls: {wanted - called}"
    assert all(function.comment for function in functions(core() + io()).values()), "a function has no comment"


if __name__ == "__main__":
    main(*sys.argv[1:])
