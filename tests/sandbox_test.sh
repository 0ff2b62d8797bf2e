#!/usr/bin/env bash
# Plays the sandbox, whose path is the argument, on a virtual display: digs, undoes, changes the outline style,
# walks about, and opens a world file.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../tools/setup.sh"

if [[ ${2:-} != --on-display ]]; then
  said=$(env -u DISPLAY -u WAYLAND_DISPLAY timeout 20 "$1" 2>&1) && die "It ran without a display."
  [[ $said == *"no display"* ]] || die "Without a display it said: $said"
  said=$("$1" nowhere.ihw 2>&1) && die "It opened a file that does not exist."
  [[ $said == *nowhere.ihw* ]] || die "Of a missing file it said: $said"
  exec xvfb-run -a -s "-screen 0 1280x680x24" "$0" "$1" --on-display
fi

# These describe a patch of the window, and ask about its title.
patch() { import -window root -crop "$1" -format "$2" info:; }
digest() { patch "$1" '%#'; }
holds() { [[ $(patch "$1" "%[fx:$2]") == 1 ]]; }
looks_like() { [[ $(digest "$1") == "$2" ]]; }
differs_from() { ! looks_like "$@"; }
says() { [[ $(xdotool search --name 'isohull sandbox' getwindowname) == *"$1"* ]]; }

await() {
  for _ in {1..100}; do
    if "$@"; then return; fi
    sleep 0.2
  done
  die "The sandbox never got to: $*"
}

quit() {
  xdotool key Escape
  wait $!
}

# Patches of the bundled map.
earth=40x40+680+590
ice=60x12+340+238
bedrock=60x20+300+655
sky=10x10+595+195
battlements=120x30+345+335

timeout 120 "$1" &
await holds $earth 'mean.r > 1.5 * mean.b && standard_deviation.r > 0'
await holds $ice 'mean.b > 0.8 && mean.b > 1.2 * mean.r'
await holds $bedrock 'abs(mean.r - mean.b) < 0.1 && mean.r > 0.4'

first=$(digest $earth)
xdotool mousemove 690 610 mousedown 1 mousemove 710 610 mouseup 1 mousemove 300 150
await differs_from $earth "$first"
xdotool key z
await looks_like $earth "$first"

smooth=$(digest $battlements)
xdotool key 2 mousemove 600 200 click 3 mousemove 300 150 key Tab
await says "sharp outline"
await differs_from $battlements "$smooth"
xdotool key Tab
await says "blocky outline"
xdotool key Tab
await looks_like $battlements "$smooth"
await holds $sky 'mean.b > 0.8' # The ice that was filled in has lasted.

# The character visits the icy island, and then walks from the earth to the foot of the castle.
xdotool mousemove 400 200 key g
await says "standing on ice"
xdotool mousemove 280 380 key g
await says "standing on earth"
xdotool keydown d
await says "standing on rock"
xdotool keyup d

xdotool mousemove 780 287 mousedown 1 mousemove 840 280 mouseup 1
await says "debris 1"
xdotool key b c m p t
quit

timeout 60 "$1" "$root/tests/store/files/with-debris.ihw" &
await says "standing on earth"
await says "debris 2"
await holds 1280x600+0+80 'maxima.r > 0.55'
quit
say "sandbox: passed"
