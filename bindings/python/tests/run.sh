#!/usr/bin/env bash
# Builds the wheel and tests it in two clean virtual environments: from the file with NumPy 2, and from a git URL with
# Debian's Python and NumPy 1.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../../tools/setup.sh"
cd "$root"

need "${wheel_packages[@]}" git python3-venv python3-numpy python3-pil python3-shapely python3-cffi
if [[ -z ${ISOHULL_PROGRAM:-} ]]; then
  build release
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
install=(-m pip install --quiet --disable-pip-version-check --no-index --no-deps)
tests=(-B -m unittest discover --start-directory bindings/python/tests)

wheel=$(PYTHON=python3 tools/wheel.sh)
version=$(python3 -c 'import sys; print(*sys.version_info[:2], sep=".")')
libraries=$(python_packages mypy "python=$version" numpy=2 pillow shapely cffi mypy)
# pymunk's compiled part uses Python's stable ABI, so its build for the oldest version serves both environments.
mkdir "$work/physics"
ln -s "$(python_packages python3.10 python=3.10 pymunk=7)"/pymunk* "$work/physics"
python3 -m venv "$work/from_file"
"$work/from_file/bin/python" "${install[@]}" "$wheel"
ISOHULL_BUNDLED=1 PYTHONPATH=$libraries:$work/physics "$work/from_file/bin/python" "${tests[@]}"
cp -R "$work"/from_file/lib/*/site-packages/isohull "$work" # Only the built package has the module's stub.
PYTHONPATH=$work/physics build/conda/mypy/bin/mypy --strict --cache-dir build/mypy-python "$work/isohull" \
  bindings/python/bench/speed.py

# The repository holds the working tree, so that it need not be committed.
git init -q "$work/repository"
git ls-files --cached --others --exclude-standard -z CMakeLists.txt LICENSE pyproject.toml bindings/python cmake docs engine include |
  tar -c --null --ignore-failed-read -T - | tar -x -C "$work/repository"
git -C "$work/repository" add .
git -C "$work/repository" -c user.name=test -c user.email=test@localhost commit -q -m "The working tree"
/usr/bin/python3 -m venv --system-site-packages "$work/from_git"
# With pip's clone under ccache's base, the libraries need not be compiled again.
tools=$(wheel_tools)
CXX=${CXX:-c++} TMPDIR=$work CCACHE_BASEDIR=$work PYTHONPATH=$tools \
  "$work/from_git/bin/python" "${install[@]}" --no-build-isolation \
  "git+file://$work/repository"
PYTHONPATH=$work/physics "$work/from_git/bin/python" "${tests[@]}"
