#!/usr/bin/env bash
# Installs what is missing, and builds the Godot add-on for Linux and Windows into build/godot/addons/isohull, with a
# zip of it beside that.
#   tools/godot.sh linux            builds it for Linux alone, and makes no zip
#   tools/godot.sh demo [PICTURE]   plays the artillery game, on your own picture if you name one
#   tools/godot.sh run ARGUMENT...  starts Godot 4 with those arguments
#   tools/godot.sh test             builds it all, and runs the tests without a display
#   tools/godot.sh bench [PICTURE]  times craters against Godot's own tracer
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

sources=$root/bindings/godot
out=$root/build/godot
addon=$out/addons/isohull
engine=$root/build/godot-engine
godot=$engine/usr/bin/godot

# Debian 12 has only Godot 3. So that of a later suite is unpacked with all its libraries, from the mirror that the
# system uses, and pointed at them. The system stays as it is.
install_godot() {
  local libraries=$engine/usr/lib/x86_64-linux-gnu work mirror package
  # It names its loader by the whole path, so it does not outlive a move of the checkout.
  [[ $(cat "$engine/installed-at" 2>/dev/null) != "$engine" ]] || return 0
  need patchelf
  say "Downloading Godot 4 from Debian's suite forky into $engine, about 150 MB"
  mkdir -p "$root/build"
  work=$(mktemp -d "$engine.XXXXXX")
  mkdir -p "$work/lists/partial" "$work/archives/partial"
  # shellcheck disable=SC2016 # apt fills that in.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sed -n '\|/debian/$|{p;q}')
  [[ -n $mirror ]] || die "The sources of apt name no mirror of Debian 12."
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$work/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::State::Lists="$work/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$work"
    -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update >&2
  # Drawing uses the system's own drivers, so Mesa's are left out of what is unpacked.
  "${apt[@]}" install -y --download-only --no-install-recommends godot >&2
  rm -f "$work"/archives/{libllvm,libz3,mesa-}*
  for package in "$work"/archives/*.deb; do dpkg-deb --extract "$package" "$work/unpacked"; done
  rm -rf "$engine"
  mv "$work/unpacked" "$engine"
  rm -rf "$work"
  patchelf --remove-rpath "$libraries/libpulse.so.0"
  patchelf --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" "$godot"
  patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" "$godot"
  mkdir "$engine/include"
  (cd "$engine/include" && "$godot" --headless --dump-gdextension-interface >/dev/null)
  echo "$engine" >"$engine/installed-at"
}

# build_addon PRESET...
build_addon() {
  local preset built=()
  need g++ cmake ninja-build libxsimd-dev libboost-dev libxxhash-dev nlohmann-json3-dev python3
  rm -rf "$addon"
  mkdir -p "$addon/bin"
  cp "$sources"/addon/* "$root/LICENSE" "$addon"
  for preset in "$@"; do
    build_target isohull_godot "$preset"
    cp "$root/build/$preset"/bindings/godot/bin/* "$addon/bin"
    built+=(--built "$root/build/$preset" isohull_godot)
  done
  # The header is all declarations, and its licence is in its first comment.
  sed '/^$/q' "$engine/include/gdextension_interface.h" >"$engine/include/licence.txt"
  "$root/tools/licences.py" "$addon/THIRD-PARTY-NOTICES.txt" "${built[@]}" \
    --also "Godot's gdextension_interface.h" "$engine/include/licence.txt"
}

build_zip() {
  need g++-mingw-w64-x86-64-posix
  build_addon godot-linux godot-windows
  (cd "$out" && python3 -m zipfile --create isohull-godot.zip addons)
}

# make_project NAME: a copy of bindings/godot/NAME in build/godot, with the add-on and the bundled art, imported.
make_project() {
  local log
  rm -rf "${out:?}/$1"
  cp -r "$sources/$1" "$out"
  cp -r "$out/addons" "$root"/assets/{island.png,recipes} "$out/$1"
  # Without a display, Godot 4.6 crashes at the end of the import in which it first finds an extension.
  mkdir "$out/$1/.godot"
  echo res://addons/isohull/isohull.gdextension >"$out/$1/.godot/extension_list.cfg"
  log=$("$godot" --headless --path "$out/$1" --import 2>&1) || die "$log"
  [[ $log != *ERROR* ]] || die "$log"
}

has_apt || die "This script needs Debian. Elsewhere, build CMake's preset godot-linux, as docs/godot.md says."
case ${1:-} in
  '' | linux | run | test) ;;
  demo | bench) [[ -z ${2:-} || -f $2 ]] || die "There is no file $2." ;;
  *) die "Usage: tools/godot.sh [linux | demo [PICTURE] | run ARGUMENT... | test | bench [PICTURE]]" ;;
esac
install_godot

case ${1:-} in
  '')
    build_zip
    say "Unpack $out/isohull-godot.zip in your Godot project."
    ;;
  linux)
    build_addon godot-linux
    say "Copy $out/addons into your Godot project."
    ;;
  demo)
    need libgl1 libgl1-mesa-dri
    build_addon godot-linux
    make_project demo
    exec "$godot" --path "$out/demo" -- ${2:+"$(realpath "$2")"}
    ;;
  run)
    # The delay avoids the crash that make_project describes.
    [[ " $* " != *" --import "* ]] || set -- run --frame-delay 1000 "${@:2}"
    exec "$godot" "${@:2}"
    ;;
  test)
    build_zip
    make_project demo
    make_project tests
    build_target isohull_cli release # It writes the scenes and the world files that Godot is given.
    python3 -B "$root/tests/godot_test.py" "$godot" "$out" "$root/build/release/isohull"
    ;;
  bench)
    build_addon godot-linux
    make_project tests
    exec "$godot" --headless --path "$out/tests" --script bench.gd -- "$(realpath "${2:-$root/assets/island.png}")"
    ;;
esac
