#!/usr/bin/env bash
# Installs what is missing, runs the benchmarks on the Hedgewars maps and the standard scenes, and prints the
# tables of docs/performance.md. Arguments go to Google Benchmark, such as --benchmark_filter=caves.
# Set OPENCV5 to the folder where OpenCV 5 is installed to time it too.
# `tools/bench.sh generation` times the making of large worlds instead.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

if [[ ${1:-} == generation ]]; then
  need "${build_packages[@]}" libopenmpi-dev openmpi-bin python3 time
  build cluster
  exec python3 "$root/bench/generation.py" "$root/build/cluster" "${@:2}"
fi

need "${bench_packages[@]}"
"$root/tools/fetch-maps.sh"
build bench -DISOHULL_OPENCV5_PREFIX="${OPENCV5:-}"
mkdir -p "$root/out"
if [[ -n ${OPENCV5:-} ]]; then
  build_target isohull_cli release
  OPENBLAS_NUM_THREADS=1 python3 "$root/bench/whole_job.py" "$root/build/release/isohull" \
    "$root/build/bench/bench/opencv5_job" "$root"/maps/*.png
fi
# An OpenCV from conda needs the newer C++ library that comes with it, and its idle BLAS threads would spin.
newer_runtime=${OPENCV5:-/nowhere}/lib/libstdc++.so.6
[[ -e $newer_runtime ]] || newer_runtime=
LD_PRELOAD=$newer_runtime OPENBLAS_NUM_THREADS=1 "$root/build/bench/bench/isohull_bench" "$root/maps" \
  --benchmark_repetitions=9 --benchmark_enable_random_interleaving=true --benchmark_min_time=0.1 \
  --benchmark_display_aggregates_only=true --benchmark_out="$root/out/bench.json" "$@" >&2
python3 "$root/bench/report.py" "$root/out/bench.json" --chart "$root/out/performance.svg"
