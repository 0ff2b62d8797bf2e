#!/usr/bin/env bash
# Installs isohull into build/installed, and builds the examples against that, as another project would.
# `tools/examples.sh NAME [ARGUMENT...]` builds only that example, and runs it in build/examples.
# For Box2D 3, name the folder that it is installed in: CMAKE_PREFIX_PATH=~/.local tools/examples.sh tutorial
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

name=${1:-all}
if [[ ! $name =~ ^(all|tutorial)$ && ! -e $root/examples/$name.cpp && ! -e $root/examples/$name.c ]]; then
  die "There is no example named $name. Look in $root/examples."
fi

need "${build_packages[@]}" libbox2d-dev libsdl2-dev
build release
cmake --install "$root/build/release" --prefix "$root/build/installed" >/dev/null
# CMake remembers the Box2D that it found, so it looks again only if a folder is named.
cmake -S "$root/examples" -B "$root/build/examples" -G Ninja -DCMAKE_BUILD_TYPE=Release ${CMAKE_PREFIX_PATH:+-U box2d_DIR} \
  -Disohull_ROOT="$root/build/installed" >/dev/null
cmake --build "$root/build/examples" --target "$name" >&2
[[ $name != all ]] || exit 0

# The example runs in another folder, so it needs the whole paths of files.
arguments=()
for argument in "${@:2}"; do
  if [[ -f $argument && $argument != /* ]]; then argument=$PWD/$argument; fi
  arguments+=("$argument")
done
cd "$root/build/examples"
exec "./$name" "${arguments[@]}"
