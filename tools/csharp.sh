#!/usr/bin/env bash
# Builds the NuGet package and the Unity package into build/csharp/packages, for Linux and Windows, and tests them.
# The binding is compiled as Unity does, for .NET Standard 2.1 in C# 9, and runs on both .NET and Mono.
set -euo pipefail
# shellcheck source=tools/dotnet.sh
source "$(dirname "$0")/dotnet.sh"
cd "$root"

need g++ cmake ninja-build libxsimd-dev libboost-dev libxxhash-dev nlohmann-json3-dev libzstd-dev libgtest-dev python3

out=build/csharp
configure csharp
cmake --build "$out" --target capi_tests >&2
ctest --test-dir "$out/tests/capi" --output-on-failure --no-tests=error --quiet ||
  die "$(cat "$out/tests/capi/Testing/Temporary/LastTest.log")"
cp -L "$out/engine/capi/libisohull_c.so" "$out"
PYTHONPATH=tools/bindings python3 -B tests/capi/layout.py cc >"$out/layout.txt" # The tests hold the C# structs to it.

rm -rf "$out/runtimes" "$out/packages"
mkdir -p "$out/runtimes/linux-x64/native" "$out/dotnet"
strip -o "$out/runtimes/linux-x64/native/libisohull_c.so" "$out/libisohull_c.so"
tools/licences.py "$out/runtimes/linux-x64/THIRD-PARTY-NOTICES.txt" --built "$out" isohull_c
tools/windows.sh csharp "$out/runtimes/win-x64"
tools/csharp_packages.py "$out/runtimes" "$out/packages" --dotnet "$sdk/dotnet"
cp "$out/nuget-build/bin/Isohull/release/Isohull.dll" "$out/dotnet"
tests/package/csharp.sh

"$sdk/dotnet" "$sdk"/sdk/*/DotnetTools/dotnet-format/dotnet-format.dll whitespace bindings/csharp --folder \
  --verify-no-changes

references=("-r:$standard" "-r:$out/dotnet/Isohull.dll")
compile "${references[@]}" "-out:$out/dotnet/Conformance.dll" bindings/csharp/conformance/*.cs # For `.ci/run conformance`.
compile "${references[@]}" "-out:$out/dotnet/Tests.dll" bindings/csharp/tests/*.cs
allow_running "$out/dotnet/Tests"

export LD_LIBRARY_PATH=$root/$out
say "On .NET:"
# Compiling a hot method a second time allocates, which the test of a steady frame would count.
DOTNET_TieredCompilation=0 "$sdk/dotnet" "$out/dotnet/Tests.dll"
say "On Mono:"
"$mono" "$out/dotnet/Tests.dll"
say "The packages for NuGet and Unity are in $out/packages."
