#!/usr/bin/env bash
# Uses isohull from outside its checkout, in each way that the docs offer.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir project
cp "$root"/tests/package/{CMakeLists.txt,*.cpp} "$root/tests/capi/c_test.c" project
cp "$root/assets/island.png" .

quietly() { "$@" >log 2>&1 || die "$(cat log)"$'\n'"failed: $*"; }

run_users() {
  quietly "$1/core_user"
  quietly "$1/io_user"
  quietly "$1/c_user" c.ihw
  say "package: $1 works"
}

# with_cmake NAME [CMAKE ARGUMENT...]
with_cmake() {
  quietly cmake -S project -B "$1" -G Ninja "${@:2}"
  quietly cmake --build "$1"
  run_users "$1"
}

# with_pkg_config NAME PREFIX
with_pkg_config() {
  local folder libraries flags
  folder=$(dirname "$(find "$2" -name isohull.pc)")
  libraries=-Wl,-rpath,$folder/..
  mkdir "$1"
  for recipe in "c++ -std=c++20:core_user.cpp:isohull:core_user" "c++ -std=c++20:io_user.cpp:isohull-io:io_user" \
    "cc -std=c99:c_test.c:isohull-c:c_user"; do
    IFS=: read -r compiler source package program <<<"$recipe"
    flags=$(PKG_CONFIG_PATH=$folder pkg-config --cflags --libs "$package")
    # shellcheck disable=SC2086
    quietly $compiler "project/$source" $flags "$libraries" -o "$1/$program"
  done
  run_users "$1"
}

# Static libraries, from CPack's packages.
build release
quietly cpack --config "$root/build/release/CPackConfig.cmake" -B packages
dpkg-deb --extract packages/*.deb deb
mkdir tar
tar -xzf packages/*.tar.gz -C tar --strip-components 1
quietly deb/usr/bin/isohull bake island.png
quietly python3 -B "$root/tests/package/pins.py" tar/bin/isohull
for notices in deb/usr/share/doc/isohull/copyright tar/share/doc/isohull/THIRD-PARTY-NOTICES.txt; do
  "$root/tests/package/has_notices.sh" "$notices" xsimd boost xxhash nlohmann fmt cli11 stb qoi libstdc++
done
quietly python3 -B "$root/tests/package/licences_test.py"
with_cmake static_from_deb -DCMAKE_PREFIX_PATH="$work/deb/usr"
with_pkg_config static_from_tar "$work/tar"
"$root/tests/package/examples.sh" tar

# A C project needs none of the C++ libraries' packages.
mkdir c_project
cat >c_project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(consumer ${LANGUAGES})
find_package(isohull REQUIRED COMPONENTS c)
add_executable(c_user ../project/c_test.c)
target_link_libraries(c_user PRIVATE isohull::c)
END
for languages in C "C;CXX"; do
  quietly cmake --fresh -S c_project -B only_c -G Ninja -DLANGUAGES="$languages" -DCMAKE_PREFIX_PATH="$work/deb/usr" \
    -DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON
  quietly cmake --build only_c
  quietly only_c/c_user c.ihw
done

# The static C library. It is built beside the presets, so that a compiler cache finds their objects.
c_static=$root/build/c-static
quietly cmake --preset release -S "$root" -B "$c_static" -DISOHULL_C_STATIC=ON -DISOHULL_TOOLS=OFF
quietly cmake --build "$c_static"
quietly cmake --install "$c_static" --prefix "$work/c_static_installed"
with_pkg_config static_c_with_pkg_config "$work/c_static_installed"

# Shared libraries, from a git URL. The repository holds the working tree, so that it need not be committed.
git init -q -b main repository
(cd "$root" && tar -c CMakeLists.txt CHANGELOG.md CONTRIBUTING.md LICENSE README.md assets cmake docs engine examples include tests tools) | tar -x -C repository
git -C repository add .
git -C repository -c user.name=test -c user.email=test@localhost commit -q -m "The working tree"
# In large units, as on a small machine, where more private names must differ.
with_cmake shared_from_git -DGIT_URL="file://$work/repository" -DBUILD_SHARED_LIBS=ON -DISOHULL_LARGE_UNITS=ON
ours=$(find shared_from_git/_deps/isohull-build -type d \( -name tests -o -name tools -o -name bench \))
[[ -z $ours ]] || die "A consumer was given our tests or tools: $ours"

# The same libraries, installed.
quietly cmake shared_from_git -DISOHULL_INSTALL=ON
quietly cmake --build shared_from_git
quietly cmake --install shared_from_git --prefix "$work/installed"
rm -r shared_from_git
with_cmake shared_installed -DCMAKE_PREFIX_PATH="$work/installed"
with_pkg_config shared_with_pkg_config "$work/installed"
