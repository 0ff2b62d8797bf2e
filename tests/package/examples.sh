#!/usr/bin/env bash
# examples.sh PREFIX [CMAKE ARGUMENT...]: builds the examples that were installed with isohull in PREFIX, runs
# them all, and checks what they print and write.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"
need libbox2d-dev imagemagick xvfb xauth xdotool
prefix=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

warnings="-Wall -Wextra -Wshadow -Werror"
cmake -S "$prefix/share/doc/isohull/examples" -B . -G Ninja -Disohull_ROOT="$prefix" -DCMAKE_C_FLAGS="$warnings" \
  -DCMAKE_CXX_FLAGS="$warnings" "${@:2}" | grep 'Using Box2D'
cmake --build . >log || die "$(cat log)"

for source in "$root"/examples/*.{c,cpp}; do
  name=$(basename "${source%.*}")
  "./$name" >"$name.txt" || die "The example $name failed."
done
./tutorial --demo >tutorial.txt

# prints NAME PATTERN...: the example printed a line for each pattern.
prints() {
  local pattern
  for pattern in "${@:2}"; do
    grep -qxE "$pattern" "$1.txt" || die "$1 did not print '$pattern', but:"$'\n'"$(cat "$1.txt")"
  done
}

# shows PICTURE X,Y COLOUR
shows() {
  local found
  found=$(convert "$1" -alpha off -format "%[hex:p{$2}]" info:)
  [[ $found == "$3" ]] || die "$1 has the colour $found at $2, not $3."
}

prints first_bake 'outer ring: .0, 0. .64, 0. .64, 64. .0, 64.' 'hole: .20, 30. .20, 36. .40, 36. .40, 30.'
prints from_c 'polygon: .0, 0. .8, 0. .8, 24. .0, 24.' 'polygon: .0, 24. .32, 24. .32, 32. .0, 32.'
prints sprite_sheet 'props_0: rings 1, convex polygons 1' 'props_2: rings 2, .*' 'props_3: rings 1, .*'
grep -q props_3 props.json
grep -q props_3 props.svg
prints multiplayer 'The edit takes 15 bytes' 'The first player agrees' 'The join takes [0-9]{3} bytes' \
  'Before joining, .* differs' 'After joining, .* agrees' 'After a stray edit, .* differs' 'After the repair, .* agrees'
prints generate_world 'The world has 1024 tiles' 'At x = 2500 the ground is at y = 787'
[[ $(identify -format %wx%h generated.png) == 1536x1024 ]] || die "generated.png is not the view."

prints tutorial 'Score: 3' 'Loose pieces: [12]' 'The save has the same ground and pieces'
sky=243350 earth=845631 rock=7B7A7F # The map's own, at the places below.
shows demo.bmp 493,340 $sky   # The shaft.
shows demo.bmp 530,340 $earth # Beside it.
shows demo.bmp 245,436 $rock  # The spade went here too.

said=$(env -u DISPLAY -u WAYLAND_DISPLAY timeout 20 ./tutorial 2>&1) && die "The game ran without a display."
[[ $said == *"no display"* ]] || die "Without a display the game said: $said"

# The first game digs the shaft, scores and saves. The second scores without digging.
timeout 120 xvfb-run -a -s "-screen 0 1024x448x24" bash -e <<'END' || die "Playing in the window failed."
await_score() { until xdotool search --name "^Score $1 " &>/dev/null; do sleep 0.1; done; }
for digging in "mousemove 490 295 mousedown 1 mousemove 496 365 mouseup 1 key s" ""; do
  ./tutorial >/dev/null &
  await_score 0
  xdotool $digging mousemove 492 100 click 3
  await_score 1
  xdotool key Escape
  wait $!
done
END
say "package: the examples work"
