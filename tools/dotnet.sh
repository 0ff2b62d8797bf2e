# shellcheck shell=bash
# Installs .NET and Mono, for the scripts that compile C#. Source it; do not run it.
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# Godot 4 uses .NET 8, and later SDKs lack the reference library of .NET Standard. The package puts nothing into bin.
sdk=$root/build/conda/dotnet/lib/dotnet
[[ -x $sdk/dotnet ]] || from_conda dotnet dotnet-sdk=8 >/dev/null
# shellcheck disable=SC2034
mono=$(from_conda mono mono=6.12) # Debian's has a ReadOnlySpan that today's compilers cannot use.
# shellcheck disable=SC2034
standard=$(echo "$sdk"/packs/NETStandard.Library.Ref/*/ref/netstandard2.1/netstandard.dll)
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_EnableDiagnostics=0 DOTNET_NOLOGO=1 \
  DOTNET_CLI_HOME=$root/build/dotnet-home DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true

# compile ARGUMENT...: the compiler alone, in C# 9 as Unity has it. That is quicker than a project.
compile() {
  "$sdk/dotnet" "$sdk"/sdk/*/Roslyn/bincore/csc.dll -nologo -noconfig -nostdlib -optimize -debug:portable -unsafe \
    -langversion:9 -nullable:enable -warn:8 -warnaserror "$@"
}

# allow_running PROGRAM: lets .NET start PROGRAM.dll.
allow_running() {
  echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}' \
    >"$1.runtimeconfig.json"
}
