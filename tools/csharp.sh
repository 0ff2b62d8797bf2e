#!/usr/bin/env bash
# Builds the native library for C# into build/csharp, and tests it, the binding and the program of docs/csharp.md.
# The binding is compiled as Unity does, for .NET Standard 2.1 in C# 9, and runs on both .NET and Mono.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"
cd "$root"

need g++ cmake ninja-build libxsimd-dev libboost-dev libxxhash-dev nlohmann-json3-dev libzstd-dev libgtest-dev python3
# Godot 4 uses .NET 8, and later SDKs lack the reference library of .NET Standard. The package puts nothing into bin.
sdk=$root/build/conda/dotnet/lib/dotnet
[[ -x $sdk/dotnet ]] || from_conda dotnet dotnet-sdk=8 >/dev/null
mono=$(from_conda mono mono=6.12) # Debian's has a ReadOnlySpan that today's compilers cannot use.
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_EnableDiagnostics=0

out=build/csharp
configure csharp
cmake --build "$out" --target capi_tests >&2
ctest --test-dir "$out/tests/capi" --output-on-failure --no-tests=error --quiet ||
  die "$(cat "$out/tests/capi/Testing/Temporary/LastTest.log")"
cp -L "$out/engine/capi/libisohull_c.so" "$out"
PYTHONPATH=tools/bindings python3 -B tests/capi/layout.py cc >"$out/layout.txt" # The tests hold the C# structs to it.

standard=("$sdk"/packs/NETStandard.Library.Ref/*/ref/netstandard2.1/netstandard.dll)

# csc PROGRAM ARGUMENT...: the compiler alone, which unlike a project needs no NuGet.
csc() {
  "$sdk/dotnet" "$sdk"/sdk/*/Roslyn/bincore/csc.dll -nologo -noconfig -nostdlib -optimize -debug:portable -unsafe \
    -langversion:9 -nullable:enable -warn:8 -warnaserror "-r:${standard[0]}" "-out:$out/dotnet/$1" "${@:2}"
}

mkdir -p "$out/dotnet"
analyzers=("$sdk"/sdk/*/Sdks/Microsoft.NET.Sdk/analyzers/*NetAnalyzers.dll)
csc Isohull.dll -target:library "-doc:$out/dotnet/Isohull.xml" "${analyzers[@]/#/-analyzer:}" \
  bindings/csharp/Isohull/*.cs

"$sdk/dotnet" "$sdk"/sdk/*/DotnetTools/dotnet-format/dotnet-format.dll whitespace bindings/csharp --folder \
  --verify-no-changes

# The page's blocks of C# are one program, and its block of text is what that prints.
blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" docs/csharp.md; }
blocks csharp >"$out/Page.cs"
csc Page.dll "-r:$out/dotnet/Isohull.dll" "$out/Page.cs" bindings/csharp/tests/ToyPhysics.cs
csc Conformance.dll "-r:$out/dotnet/Isohull.dll" bindings/csharp/conformance/*.cs # `.ci/run conformance` runs it.
csc Tests.dll "-r:$out/dotnet/Isohull.dll" bindings/csharp/tests/*.cs
for program in Page Tests; do
  echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}' \
    >"$out/dotnet/$program.runtimeconfig.json"
done

export LD_LIBRARY_PATH=$root/$out
"$sdk/dotnet" "$out/dotnet/Page.dll" | diff <(blocks text) -
say "On .NET:"
# Compiling a hot method a second time allocates, which the test of a steady frame would count.
DOTNET_TieredCompilation=0 "$sdk/dotnet" "$out/dotnet/Tests.dll"
say "On Mono:"
"$mono" "$out/dotnet/Tests.dll"
say "Put the folder bindings/csharp/Isohull and $out/libisohull_c.so into your game."
