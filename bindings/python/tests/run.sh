#!/usr/bin/env bash
# Builds the wheel and tests it in clean virtual environments: from the file with NumPy 2, and in part with a later
# Python; and from a git URL with Debian's Python and NumPy 1.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../../tools/setup.sh"
cd "$root"

need "${wheel_packages[@]}" git imagemagick python3-venv python3-numpy python3-pil python3-shapely python3-cffi
if [[ -z ${ISOHULL_PROGRAM:-} ]]; then
  build release
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
install=(-m pip install --quiet --disable-pip-version-check --no-index --no-deps)
tests=(-B -m unittest discover --start-directory bindings/python/tests)

python=$(test_python)
wheel=$(PYTHON=$python tools/wheel.sh)
# pymunk's compiled part uses Python's stable ABI, so its build for the oldest version serves both environments.
mkdir "$work/physics"
ln -s "$(python_packages python3.10 python=3.10 pymunk=7)"/pymunk* "$work/physics"
"$python" -m venv --system-site-packages "$work/from_file"
"$work/from_file/bin/python" "${install[@]}" "$wheel"
ISOHULL_BUNDLED=1 PYTHONPATH=$work/physics "$work/from_file/bin/python" "${tests[@]}"
cp -R "$work"/from_file/lib/*/site-packages/isohull "$work" # Only the built package has the module's stub.
PYTHONPATH=$work/physics "${python%/*}/mypy" --strict --cache-dir build/mypy-python "$work/isohull" \
  bindings/python/bench/speed.py

report=$(build/conda/auditwheel/bin/auditwheel show "$wheel")
platform=$(grep -o 'manylinux_[0-9a-z_]*' <<<"${report#*following platform tag}" | head -n 1)
[[ $wheel == *-cp312-abi3-$platform.whl ]] || die "$wheel is not what auditwheel finds: $report"
tests/package/has_notices.sh "$work"/from_file/lib/python3.12/site-packages/isohull-*.dist-info/licenses/THIRD-* \
  nanobind xsimd boost xxhash nlohmann cli11 libpng libtiff libexif openexr

"$(from_conda python3.14 python=3.14 numpy=2)" -m venv --system-site-packages "$work/later"
"$work/later/bin/python" "${install[@]}" "$wheel"
"$work/later/bin/python" "${tests[@]}" --pattern test_package.py -k pinned

# The repository holds the working tree, so that it need not be committed.
git init -q "$work/repository"
git ls-files --cached --others --exclude-standard -z CMakeLists.txt LICENSE pyproject.toml bindings/python cmake \
  engine include tools/cli |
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
