#!/usr/bin/env bash
# Configures a project that has isohull as a subproject, on machines that lack one package or another.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(game CXX)
if(HIDES_HEADERS)
  set(CMAKE_FIND_ROOT_PATH "$work/nothing")
  set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
endif()
add_subdirectory("$root" isohull)
add_executable(game "$root/tests/package/core_user.cpp")
target_link_libraries(game PRIVATE isohull::isohull)
END

fail() {
  cat log
  echo "failed: $*"
  exit 1
}

configure() { cmake -S . -B build -G Ninja "$@" >log 2>&1; }

# names WORDS...: the latest run must have printed each.
names() {
  local words
  for words in "$@"; do grep -qF "$words" log || fail "it does not name $words"; done
}

configure -DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON || fail "the core needs oneTBB unasked"
grep -q no_threads build/build.ninja build/isohull/engine/CMakeFiles/isohull_base.dir/Unity/* || fail "it has threads unasked"

! configure -DISOHULL_IO=ON -DCMAKE_DISABLE_FIND_PACKAGE_{PNG,fmt}=ON || fail "it needs no libpng"
names "png.h, from the package libpng-dev" "fmt/format.h, from the package libfmt-dev"

! configure -DISOHULL_TBB=ON -DCMAKE_DISABLE_FIND_PACKAGE_{xsimd,Boost}=ON -U XXHASH_INCLUDE_DIR -DHIDES_HEADERS=ON ||
  fail "it needs no headers"
names "xsimd/xsimd.hpp, from the package libxsimd-dev" "cpp_int.hpp, from the package libboost-dev" \
  "xxhash.h, from the package libxxhash-dev" libtbb-dev
