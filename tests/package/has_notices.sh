#!/usr/bin/env bash
# has_notices.sh FILE NAME...: fails unless a heading of the notices that tools/licences.py wrote has each name.
set -euo pipefail
headings=$(awk '/^=+$/ && length == 80 { inside = !inside; next } inside' "$1")
for name in "${@:2}"; do
  if ! grep -qiF -- "$name" <<<"$headings"; then
    echo "$1 lacks the licence of $name" >&2
    exit 1
  fi
done
