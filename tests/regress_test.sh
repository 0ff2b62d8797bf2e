#!/usr/bin/env bash
# Checks the verdicts of isohull bench and tools/regress.sh by counting instructions, which unlike times are repeatable.
# The argument is a built isohull. The rest of the command is tested in cli/bench_test.cpp, without valgrind.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
program=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
passed=0

# expect STATUS WORDS COMMAND...
expect() {
  local status=0
  "${@:3}" >said 2>&1 || status=$?
  if ((status != $1)) || ! grep -Eq "$2" said; then
    cat said
    echo "expected exit $1 and '$2', got exit $status"
    exit 1
  fi
  passed=$((passed + 1))
}

# square FILE HEIGHT VALUE: one pixel of that value, above empty rows that only add work.
square() { { printf 'P5 64 %d 255\n%b' "$2" "$3" && head -c $((64 * $2 - 1)) /dev/zero; } >"$1"; }

# crates FILE COUNT: builds a crate and takes it away, so that the count changes the work and not the shapes.
crates() {
  local crate
  for ((crate = 0; crate < $2; ++crate)); do
    printf '{"op": "%s", "shape": "rectangle", "x": 20, "y": 20, "width": 9, "height": 9}\n' fill carve
  done >"$1"
}

# Of 20 cases, one gets 10% more work. The program is stripped, as an installed one is.
strip -o stripped "$program"
for number in {1..10}; do
  square "level$number.pgm" $((60 + number)) '\377'
  crates "siege$number.jsonl" $((33 + number))
done
echo '{"cases": [{"bake": "level*.pgm"}, {"name": "war", "replay": "level1.pgm", "edits": "siege*.jsonl"}]}' >suite.json
bench=(./stripped bench suite.json --instructions --repetitions 1)
expect 0 "20 cases passed" "${bench[@]}" -o before.json
crates siege7.jsonl 44
expect 1 '"war/siege7.jsonl": (8|9|10)\.[0-9]% more instructions' "${bench[@]}" --against before.json -o after.json
cp said planted
expect 0 "^1 of 20 cases failed" cat planted
expect 0 "^19$" grep -c ' same ' planted
expect 0 "^war/siege7.jsonl " /usr/bin/python3 /usr/share/benchmark/compare.py --no-color benchmarks before.json after.json

# stand_in NAME HEIGHT VALUE: a build whose measurements are of that square, in place of the map that it is given.
stand_in() {
  square "$1.pgm" "$2" "$3"
  cat >"$1" <<EOF
#!/bin/sh
[ "\$2" != --worker ] || cp "$work/$1.pgm" "$work/map.pgm"
exec "$program" "\$@"
EOF
  chmod +x "$1"
}

# regress BASE NEW [OPTION...]: the new side measures first, and the base's stand-in then swaps the map.
regress() {
  square map.pgm 640 '\377'
  "$root/tools/regress.sh" compare "$@" --maps map.pgm --out reports
}

one_map=(--instructions --filter maps/contours)
stand_in faint 640 '\300'
expect 0 "maps/contours/map.pgm +same" regress "$program" "$program" "${one_map[@]}"
expect 0 instructions cat reports/{base.json,new.json,compare.txt,report.md,report.html}
expect 1 "HASH CHANGED" regress faint "$program" "${one_map[@]}"
expect 0 "new hash accepted" regress faint "$program" "${one_map[@]}" --accept-hashes ^maps/ --threshold 20
expect 0 "world/commits +same" regress "$program" "$program" --instructions --filter world/commits
expect 2 "at least 8 repetitions" regress "$program" "$program" --filter maps/contours --repetitions 7
expect 2 neither regress no-such-build "$program"
expect 2 "before isohull bench" regress /bin/true "$program"
"$root/tools/regress.sh" save baseline "$program"
expect 0 same regress baseline "$program" "${one_map[@]}"
echo "regress: $passed passed, 0 failed"
