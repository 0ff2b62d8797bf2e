#!/usr/bin/env bash
# Runs the program of docs/csharp.md outside the checkout, from the NuGet package and from the Unity package.
# tools/csharp.sh makes those, and then runs this.
set -euo pipefail
# shellcheck source=tools/dotnet.sh
source "$(dirname "$0")/../../tools/dotnet.sh"
packages=$root/build/csharp/packages
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset LD_LIBRARY_PATH

# The page's blocks of C# are one program, and its block of text is what that prints.
blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$2"; }
prints_as_the_page() { "$@" | diff <(blocks text "$root/docs/csharp.md") -; }
has_notices() { "$root/tests/package/has_notices.sh" "$1" xsimd boost xxhash nlohmann libzstd mingw zstd.dll; }

mkdir game
blocks csharp "$root/docs/csharp.md" >game/Page.cs
cp "$root/tests/package/Game.csproj" "$root/bindings/csharp/tests/ToyPhysics.cs" game
"$sdk/dotnet" build game --nologo --verbosity quiet --disable-build-servers -consoleLoggerParameters:NoSummary \
  --source "$packages" --packages installed --output built -p:UseAppHost=false,NuGetAudit=false,Nullable=enable
prints_as_the_page "$sdk/dotnet" built/Game.dll
references=("$sdk"/packs/Microsoft.NETCore.App.Ref/*/ref/net8.0/*.dll)
compile "${references[@]/#/-r:}" -out:Host.dll "$root/tests/package/EngineHost.cs"
allow_running Host
prints_as_the_page "$sdk/dotnet" Host.dll "$work/built/Game.dll"
cmp built/runtimes/win-x64/native/isohull_c.dll "$root/build/csharp/runtimes/win-x64/native/isohull_c.dll"
cmp installed/isohull/*/LICENSE "$root/LICENSE"
has_notices installed/isohull/*/THIRD-PARTY-NOTICES.txt
say "package: the NuGet package works"

cp -R "$packages/com.isohull.isohull" unity
python3 -B "$root/tests/package/unity_check.py" unity
has_notices "unity/Third Party Notices.md"
compile "-r:$standard" -target:library -out:Isohull.dll unity/Runtime/*.cs
compile "-r:$standard" -r:Isohull.dll -out:Page.dll game/*.cs
prints_as_the_page env LD_LIBRARY_PATH=unity/Runtime/Plugins/linux-x64 "$mono" Page.dll
blocks csharp unity/README.md >Readme.cs
compile "-r:$standard" -r:Isohull.dll -out:Readme.dll Readme.cs
LD_LIBRARY_PATH=unity/Runtime/Plugins/linux-x64 "$mono" Readme.dll | diff <(echo "(0, 32) (64, 32) (64, 64) (0, 64)") -
say "package: the Unity package works on Mono"
