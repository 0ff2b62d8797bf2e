"""Check that the library exports just what the headers declare, and that the test programs call all of that.

The arguments are nm, the library, the program of tests, and if there is one, the program of the released header.
"""

import subprocess
import sys

from headers import CORE, IO, RELEASED, functions


def symbols(nm, path, kind):
    listing = subprocess.check_output([nm, "--dynamic", kind, "--format=posix", path], text=True)
    return {line.split()[0] for line in listing.splitlines() if line.startswith("isohull_")}


def main(nm, library, tests, released=None):
    declared = set(functions(CORE + IO))
    exported = symbols(nm, library, "--defined-only")
    assert declared == exported, f"not both declared and exported: {declared ^ exported}"

    called = symbols(nm, tests, "--undefined-only")
    wanted = set(functions(CORE))
    if released is not None:
        called_by_released = symbols(nm, released, "--undefined-only")
        differing = called_by_released ^ set(functions(RELEASED))
        assert not differing, f"the released program and its header differ in: {differing}"
        called |= called_by_released
        wanted = declared
    assert wanted <= called, f"no test calls: {wanted - called}"

    now = functions(CORE + IO)
    for name, old in functions(RELEASED).items():
        assert (old.returns, old.parameters) == (now[name].returns, now[name].parameters), f"{name} has changed"
    assert all(function.comment for function in now.values()), "a function has no comment"


if __name__ == "__main__":
    main(*sys.argv[1:])
