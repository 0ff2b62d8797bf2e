#!/usr/bin/env bash
# Plays the sandbox, whose path is the argument, on a virtual display: digs, undoes, and quits.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../tools/setup.sh"

if [[ ${2:-} != --on-display ]]; then
  said=$(env -u DISPLAY -u WAYLAND_DISPLAY timeout 20 "$1" 2>&1) && die "It ran without a display."
  [[ $said == *"no display"* ]] || die "Without a display it said: $said"
  exec xvfb-run -a -s "-screen 0 1280x680x24" "$0" "$1" --on-display
fi

# Describes a patch of the bundled map's ground.
patch() { import -window root -crop 60x60+610+620 -format "$1" info:; }
is_drawn() { [[ $(patch '%[fx:mean > 0]') == 1 ]]; }
is_as_at_first() { [[ $(patch '%#') == "$first" ]]; }
is_changed() { ! is_as_at_first; }

await() {
  for _ in {1..100}; do
    if "$1"; then return; fi
    sleep 0.2
  done
  die "The sandbox never got to: $1"
}

timeout 90 "$1" &
await is_drawn
first=$(patch '%#')
xdotool mousemove 630 650 mousedown 1 mousemove 650 650 mouseup 1 mousemove 300 150
await is_changed
xdotool key z
await is_as_at_first
xdotool key b c Escape
wait $!
say "sandbox: passed"
