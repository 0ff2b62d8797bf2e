#!/usr/bin/env bash
# Checks the verdicts of tools/regress.sh by counting instructions, which unlike times are repeatable.
# The argument is a built isohull_regress. Stand-ins for changed builds swap the map that it is given.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
program=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect STATUS WORDS NEW_PROGRAM
expect() {
  local status=0
  "$root/tools/regress.sh" compare "$program" "$3" --instructions --filter maps/contours \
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

square small 64 '\377'
square tall 120 '\377'
square faint 64 '\300'
stand_in tall
stand_in faint
expect 0 same "$program"
expect 1 SLOWER "$work/tall"
expect 1 "HASH CHANGED" "$work/faint"
expect 2 neither no-such-build
echo "regress: 4 passed, 0 failed"
