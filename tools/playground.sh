#!/usr/bin/env bash
# Builds the playground, and serves it to this machine only until Ctrl-C. `tools/playground.sh PORT` picks the port.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

port=${1:-8000}
[[ $port =~ ^[0-9]{1,5}$ && $# -le 1 ]] || die "Usage: tools/playground.sh [PORT]"
"$root/tools/web.sh"
exec "$root/build/conda/emcc/bin/python3" -u -m http.server --bind 127.0.0.1 --directory "$root/build/web/playground" "$port"
