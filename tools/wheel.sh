#!/usr/bin/env bash
# Builds the Python package as build/wheel/isohull-*.whl, for python3 or for $PYTHON. See docs/python.md.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"
cd "$root"
python=${PYTHON:-python3}
export CXX=${CXX:-c++} # As for the presets, so that ccache knows the libraries. The default is the compiler that built Python.

need "${wheel_packages[@]}"
isolation=(--no-build-isolation)
if ! "$python" -c 'import nanobind, pip, scikit_build_core' 2>/dev/null; then
  if command -v micromamba >/dev/null; then
    PYTHONPATH=$(wheel_tools)
    export PYTHONPATH
  else
    "$python" -c 'import pip' 2>/dev/null || need python3-pip
    isolation=() # pip fetches the tools from PyPI.
  fi
fi

say "Building the wheel"
rm -rf build/wheel
"$python" -m pip wheel --quiet --disable-pip-version-check --no-deps "${isolation[@]}" --wheel-dir build/wheel . >&2

if [[ $(uname) == Linux ]] && command -v micromamba >/dev/null; then
  auditwheel=$(from_conda auditwheel python=3.11 auditwheel=6 patchelf)
  plain=(build/wheel/*.whl)
  log=$(PATH=${auditwheel%/*}:$PATH PYTHONPATH='' auditwheel repair --wheel-dir build/wheel "${plain[@]}" 2>&1) || die "$log"
  rm "${plain[@]}"
else
  say "The wheel needs this system's image libraries. On Linux with micromamba, this script bundles them."
fi
echo build/wheel/*.whl
