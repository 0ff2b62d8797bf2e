#!/usr/bin/env bash
# Installs what is missing, builds, and runs isohull with the given arguments.
# With none, it bakes the bundled map into out/. `tools/run.sh sandbox [MAP.png]` starts the sandbox,
# and `tools/run.sh tutorial [MAP.png]` the game of docs/tutorial.md.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

if [[ ${1:-} == tutorial ]]; then exec "$root/tools/examples.sh" "$@"; fi

if [[ ${1:-} == sandbox ]]; then
  need "${sandbox_packages[@]}"
  build sandbox
  exec "$root/build/sandbox/isohull-sandbox" "${@:2}"
fi

need "${build_packages[@]}"
build_target isohull_cli release
program=$root/build/release/isohull
if (($# > 0)); then exec "$program" "$@"; fi

mkdir -p "$root/out"
"$program" bake "$root/assets/island.png" -o "$root/out/island.json" -o "$root/out/island.svg"
say "Wrote $root/out/island.json, and $root/out/island.svg to open in a browser."
