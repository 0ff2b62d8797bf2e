#!/usr/bin/env bash
# Installs what is missing, and cross-compiles the program and the libraries into build/windows/isohull,
# and a zip file of that.
#   tools/windows.sh test           checks a build whose core alone is fully optimised, under Wine
#   tools/windows.sh test-release   checks a fully optimised one, which takes longer to build
#   tools/windows.sh csharp FOLDER  puts the C library for games into FOLDER, as tools/csharp.sh asks
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

mingw=x86_64-w64-mingw32
conda_prefix=$root/build/conda/windows

# Debian has no builds of these for Windows.
install_dlls() {
  local packages=(libpng libdeflate libjpeg-turbo libtiff libwebp-base zlib zstd)
  [[ ! -e $conda_prefix/Library/include/zstd.h ]] || return 0
  command -v micromamba >/dev/null || die "Install micromamba, so that this script can install ${packages[*]}."
  say "Installing ${packages[*]} for Windows into $conda_prefix"
  micromamba create -y -q --platform win-64 -p "$conda_prefix" -c conda-forge "${packages[@]}" >/dev/null
}

# copy_dlls_of FILE: puts beside it the DLLs that it needs and Windows lacks, and then those that they need.
# It adds their sources to `bundled`.
copy_dlls_of() {
  local name original folder=${1%/*}
  for name in $("$mingw-objdump" --private-headers "$1" | sed -n 's/^\tDLL Name: //p'); do
    name=${name,,}
    [[ $name != api-ms-* && ! -e $folder/$name ]] || continue
    original=$(find "$conda_prefix/Library/bin" -iname "$name")
    [[ -n $original ]] || continue
    cp "$original" "$folder/$name"
    bundled+=("$original")
    copy_dlls_of "$folder/$name"
  done
}

# make_folder PRESET [CMAKE ARGUMENT...]
make_folder() {
  local file folder=$root/build/$1/isohull
  build "$@"
  rm -rf "$folder"
  cmake --install "$root/build/$1" --prefix "$folder" --strip >/dev/null
  bundled=()
  for file in "$folder"/bin/*; do copy_dlls_of "$file"; done
  "$root/tools/licences.py" "$folder/share/doc/isohull/THIRD-PARTY-NOTICES.txt" --bundled "${bundled[@]}" \
    --built "$root/build/$1" isohull_cli --built "$root/build/$1" isohull_c
  cmake -E chdir "$root/build/$1" cmake -E tar cf isohull.zip --format=zip isohull
}

# make_runtime FOLDER
make_runtime() {
  local built=$root/build/windows-csharp
  build_target isohull_c windows-csharp
  mkdir -p "$1/native"
  "$mingw-strip" -o "$1/native/isohull_c.dll" "$built/engine/capi/isohull_c.dll"
  bundled=()
  copy_dlls_of "$1/native/isohull_c.dll"
  "$root/tools/licences.py" "$1/THIRD-PARTY-NOTICES.txt" --bundled "${bundled[@]}" --built "$built" isohull_c
}

# check CMAKE_ARGUMENT
check() {
  export WINEPREFIX=$root/build/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  export WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= # Or Wine would download .NET and a browser.
  make_folder windows-test "$1"
  build release # To compare with.
  mkdir -p "$WINEPREFIX"
  /usr/lib/wine/wineserver64 --persistent=60 || true # It fails if it is running already.
  trap '/usr/lib/wine/wineserver64 --kill' EXIT
  /usr/lib/wine/wine64 wineboot </dev/null >"$root/build/wine.log" 2>&1 || die "Wine did not start; see build/wine.log."
  ISOHULL_WINDOWS_BUILD=$root/build/windows-test ISOHULL_LINUX_PROGRAM=$root/build/release/isohull \
    PYTHONPATH=$root/tests/package python3 -B -m unittest discover --start-directory "$root/tests/windows" --pattern '*_test.py'
}

case ${1:-} in
  '' | csharp) checkers=() ;;
  test | test-release) checkers=(wine64 imagemagick) ;;
  *) die "Usage: tools/windows.sh [test | test-release | csharp FOLDER]" ;;
esac
has_apt || die "This script needs Debian. docs/platforms.md says how to build on Windows itself."
need "${build_packages[@]}" g++-mingw-w64-x86-64-posix python3 "${checkers[@]}"
install_dlls

case ${1:-} in
  test) check -DISOHULL_QUICK=ON ;;
  test-release) check -DISOHULL_QUICK=OFF ;;
  csharp) make_runtime "${2:?Name a folder.}" ;;
  *)
    make_folder windows
    say "Unpack $root/build/windows/isohull.zip on Windows, and run bin\\isohull.exe."
    ;;
esac
