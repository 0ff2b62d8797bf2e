#!/usr/bin/env bash
# Installs what is missing, and compares the speed and results of two builds. See --help.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

need "${regress_packages[@]}"
exec python3 "$root/bench/regress.py" "$@"
