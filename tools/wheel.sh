#!/usr/bin/env bash
# Builds the Python package as build/wheel/isohull-*.whl, for python3 or for $PYTHON. See docs/python.md.
# From Python 3.12 on, the wheel is for the stable ABI, and so serves every later version too.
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
  auditwheel=$(from_conda auditwheel python=3.11 auditwheel=6 patchelf wheel)
  # Debian's libtiff would bring JBIG-KIT, which is under the GPL. This one has the same ABI, and lacks that.
  tiffinfo=$(from_conda tiffinfo libtiff=4)
  export PATH=${auditwheel%/*}:$PATH PYTHONPATH='' LD_LIBRARY_PATH=${tiffinfo%/*/*}/lib
  plain=(build/wheel/*.whl)
  tag=$(basename "${plain[0]}" .whl | cut -d - -f 3-)
  log=$(auditwheel repair --wheel-dir build/wheel "${plain[0]}" 2>&1) || die "$log"
  rm "${plain[0]}"
  python tools/wheel_notices.py build/wheel/*.whl "build/python-$tag" \
    --bundled-from "$LD_LIBRARY_PATH" "/usr/lib/$("$CXX" -print-multiarch)" >&2
else
  say "The wheel needs this system's image libraries. On Linux with micromamba, this script bundles them."
fi
echo build/wheel/*.whl
