#!/usr/bin/env bash
# Checks the verdicts of tools/regress.sh by counting instructions, which unlike times are repeatable.
# The argument is a built isohull_regress. Stand-ins for changed builds swap the map that it is given.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
program=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect STATUS WORDS NEW_PROGRAM [OPTION...]
expect() {
  local status=0
  "$root/tools/regress.sh" compare "${base:-$program}" "$3" "${method[@]}" --filter maps/contours "${@:4}" \
    --maps "$work/small.pgm" >"$work/report" 2>&1 || status=$?
  if ((status != $1)) || ! grep -q "$2" "$work/report"; then
    cat "$work/report"
    echo "expected exit $1 and '$2', got exit $status"
    exit 1
  fi
}

# stand_in NAME: a build that bakes NAME.pgm in place of the map it is asked to.
stand_in() {
  # shellcheck disable=SC2016
  printf '#!/bin/sh\nexec "%s" "$1" "%s"\n' "$program" "$work/$1.pgm" >"$work/$1"
  chmod +x "$work/$1"
}

# square NAME HEIGHT VALUE: one pixel of that value, above empty rows that only add work.
square() {
  { printf 'P5 64 %d 255\n%b' "$2" "$3" && head -c $((64 * $2 - 1)) /dev/zero; } >"$work/$1.pgm"
}

# fake NAME BENCHMARKS TIMES: a build that has those benchmarks, and reports those times in turn.
fake() {
  cat >"$work/$1" <<EOF
#!/bin/sh
printf '%s\n' $2 ''
while true; do for time in $3; do
  read -r name || exit 0
  printf '{"context": {}, "benchmarks": [{"name": "%s", "label": "", "time_unit": "ms", "real_time": %s, "cpu_time": 1}]}\n.\n' "\$name" "\$time"
done; done
EOF
  chmod +x "$work/$1"
}

method=(--instructions)
square small 64 '\377'
square tall 120 '\377'
square faint 64 '\300'
stand_in tall
stand_in faint
expect 0 same "$program"
expect 1 SLOWER "$work/tall"
expect 1 "HASH CHANGED" "$work/faint"
expect 0 "new hash accepted" "$work/faint" --accept-hashes ^maps/ --threshold 20
expect 0 "world/edits .* same" "$program" --filter world/edits
expect 2 neither no-such-build

method=(--repetitions 8 --out "$work/reports")
base=$work/steady
fake steady maps/contours 100
fake erratic maps/contours "70 130"
fake grown "maps/contours maps/contours_too" 100
expect 3 "too noisy" "$work/erratic"
expect 0 "contours_too .*only the new build" "$work/grown"
echo "regress: 8 passed, 0 failed"
