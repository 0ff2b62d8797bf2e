#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest, such as -R Floors.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

need "${test_packages[@]}"
build test
ctest --test-dir "$root/build/test" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure \
  --no-tests=error "$@"
