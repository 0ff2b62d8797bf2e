# shellcheck shell=bash
# Shared by the other scripts: installs what is missing, and builds. Source it; do not run it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian package names.
build_packages=(g++ cmake ninja-build libtbb-dev libxsimd-dev libboost-dev libxxhash-dev libpng-dev libjpeg-dev
  libtiff-dev libexif-dev libstb-dev libzstd-dev libfmt-dev libcli11-dev nlohmann-json3-dev zlib1g-dev
  libpugixml-dev libgif-dev libwebp-dev libqoi-dev libopenexr-dev libdeflate-dev libisal-dev libbenchmark-dev)
# shellcheck disable=SC2034
sandbox_packages=("${build_packages[@]}" libsdl2-dev libsdl2-gfx-dev libbox2d-dev pkgconf)
# shellcheck disable=SC2034
test_packages=("${build_packages[@]}" libgtest-dev libgeos-dev libbox2d-dev imagemagick python3)
# shellcheck disable=SC2034
bench_packages=("${build_packages[@]}" libgeos-dev libopencv-imgproc-dev libchipmunk-dev python3
  libbox2d-dev valgrind)
# shellcheck disable=SC2034
regress_packages=("${build_packages[@]}" libbenchmark-tools python3 python3-scipy valgrind git)
# shellcheck disable=SC2034
wheel_packages=("${build_packages[@]}" python3 python3-dev)

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$*"
  exit 1
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    die "That needs root, and there is no sudo. As root, run: $*"
  fi
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# need PACKAGE...: installs those that are missing. Without apt it checks the tools, and leaves CMake to name
# a missing library.
need() {
  local package missing=()
  wanted=("$@")
  if ! has_apt; then
    for package in c++ cmake ninja; do
      command -v "$package" >/dev/null || missing+=("$package")
    done
    ((${#missing[@]} == 0)) || die "Missing: ${missing[*]}. Install your system's equivalents of: $*"
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing: ${missing[*]}"
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# from_conda PROGRAM PACKAGE...: prints the path of a program from conda-forge, after installing it if need be.
from_conda() {
  local prefix=$root/build/conda/$1
  if [[ ! -x $prefix/bin/$1 ]]; then
    command -v micromamba >/dev/null || die "Install micromamba, so that this script can install ${*:2}."
    say "Installing ${*:2} into $prefix"
    micromamba create -y -q -p "$prefix" -c conda-forge "${@:2}" >/dev/null
  fi
  echo "$prefix/bin/$1"
}

# configure PRESET [CMAKE ARGUMENT...]: quiet unless it fails.
configure() {
  local log
  log=$(cmake -S "$root" --preset "$@" 2>&1) ||
    die "$log"$'\n'"CMake failed. This build needs Debian's ${wanted[*]}, or your system's equivalents."
}

# build_target TARGET PRESET [CMAKE ARGUMENT...]: standard output stays free for the program's results.
build_target() {
  if (($# > 2)) || [[ ! -e $root/build/$2/build.ninja ]]; then configure "${@:2}"; fi
  cmake --build "$root/build/$2" --target "$1" | sed -u '/^ninja: no work to do/d' >&2
}

# build PRESET [CMAKE ARGUMENT...]
build() { build_target all "$@"; }

# python_packages PROGRAM PACKAGE...: as from_conda, but prints the folder of the Python packages beside the program.
python_packages() {
  local program
  program=$(from_conda "$@") || return
  "${program%/*}/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))'
}

# They are pure Python, so any interpreter can use them.
wheel_tools() { python_packages scikit-build python=3.11 scikit-build-core=1 nanobind=2; }

# The oldest Python whose wheel is for the stable ABI, with what the package's tests use.
test_python() { from_conda python3.12 python=3.12 pip numpy=2 pillow shapely cffi mypy; }
