#!/usr/bin/env bash
# Installs what is missing, and builds the npm package, build/web/*.tgz, and the page in build/web/playground/.
# After that, `tools/web.sh test` tests both, `tools/web.sh lint` checks their source, and
# `tools/web.sh bench [MAP.png...]` measures the package. `tools/web.sh example [FLAG...]` runs examples/shared_world.
# ISOHULL_PROGRAM names a built command line to compare with, and ISOHULL_WHEEL a built wheel for the example's server.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

package=$root/bindings/js
# The package's chunks import each other only for their order, which does not matter.
bare_imports=--log-override:ignored-bare-import=silent
example=$root/examples/shared_world
out=$root/build/web
module=$root/build/wasm/isohull.wasm
notices=$out/THIRD-PARTY-NOTICES.txt
# Debian 12's Emscripten is too old for C++20's library. This one brings Node with it.
conda_packages=(emscripten=4.0.9 xsimd=14 libboost-headers xxhash 'nodejs>=24')

install_tools() {
  need g++ cmake ninja-build python3 pigz
  toolchain=$(from_conda emcc "${conda_packages[@]}")
  toolchain=${toolchain%/bin/emcc}
  PATH=$toolchain/bin:$package/node_modules/.bin:$PATH
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    say "Installing the tools in $package/package.json"
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  fi
}

# Binaryen takes an eighth off the download, and this one more than Emscripten's. Engines ignore the hints of alignment,
# and gzip likes them all equal.
shrink_module() {
  local linked=$root/build/wasm/bindings/js/glue/isohull.wasm shrunk=$module.partial optimise
  [[ ! $module -nt $linked ]] || return 0
  optimise=("$(from_conda wasm-opt binaryen=121)" --optimize-level 2 --shrink-level 2
    --enable-{simd,exception-handling,bulk-memory,sign-ext,nontrapping-float-to-int,reference-types,multivalue})
  node tools/blank_type_names.ts "$linked" "$shrunk"
  "${optimise[@]}" --low-memory-unused --zero-filled-memory --traps-never-happen --one-caller-inline-max-function-size 20 \
    --always-inline-max-function-size 6 -Oz --gufa -Oz --dealign --strip-{producers,target-features} \
    "$shrunk" -o "$shrunk"
  node tools/rank_functions.ts "$shrunk"
  "${optimise[@]}" --reorder-functions-by-name "$shrunk" -o "$shrunk"
  mv "$shrunk" "$module"
}

build_package() {
  if [[ ! -e $root/build/wasm/build.ninja ]]; then
    say "The first build takes a few minutes, because Emscripten compiles its own libraries too."
    configure wasm -DCMAKE_FIND_ROOT_PATH="$toolchain" -DCMAKE_PREFIX_PATH="$toolchain" \
      --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
  fi
  build wasm
  shrink_module
  rm -rf dist "$out"
  mkdir -p "$out"
  # Editors show the comments of the declarations. The code holds fzstd, so that the package needs no other.
  tsc --project tsconfig.build.json --emitDeclarationOnly
  grep -Lvx 'export {};' dist/*.d.ts | xargs -r rm # These declare nothing.
  esbuild src/{index,planck,rapier}.ts --bundle --splitting --minify --format=esm --target=es2022 \
    --external:{planck,'node:*'} --log-level=warning --outdir=dist
  install -m 644 "$module" dist
  "$root/tools/licences.py" "$notices" --built "$root/build/wasm" isohull_js --also fzstd node_modules/fzstd/LICENSE
}

# pigz's level 11 is Zopfli, which writes ordinary gzip, a twentieth smaller than npm's.
pack() {
  local stage=$out/package name
  mkdir "$stage"
  cp -R dist package.json README.md "$root/LICENSE" "$notices" "$stage"
  name=$(cd "$stage" && npm --loglevel=error pkg delete devDependencies prettier && npm pack --loglevel=error)
  pigz --decompress <"$stage/$name" | pigz -11 --blocksize 4096 --maxsplits 200 --iterations 40 --no-name >"$out/$name"
  rm -r "$stage"
}

build_playground() {
  esbuild main=playground/main.ts recipe=playground/recipe/main.ts --bundle --minify --format=esm --target=es2022 \
    --main-fields=module,main --external:'node:*' --log-level=warning "$bare_imports" --outdir="$out/playground"
  cp playground/*.{html,css} dist/isohull.wasm "$notices" "$root/assets/island.png" "$out/playground"
  install -D -m 644 -t "$out/playground/recipes" "$root"/assets/recipes/*.json
  cp node_modules/@jsquash/png/codec/pkg/squoosh_png_bg.wasm "$out/playground"
}

# Sets `python` to an interpreter that can run the example's server.
build_example() {
  esbuild "$example/client.ts" --bundle --format=esm --target=es2022 --external:'node:*' --log-level=warning "$bare_imports" \
    --outdir="$out/example/page"
  cp "$example/index.html" dist/isohull.wasm "$out/example/page"
  python=$(from_conda python3 python=3.12 pip numpy=2 aiohttp mypy)
  local wheel=${ISOHULL_WHEEL:-$(PATH=$system_path PYTHON=$python "$root/tools/wheel.sh")}
  (cd "$root" && "$python" -m zipfile --extract "$wheel" "$out/example/python")
}

# The tests and the benchmark compare the package with the command line.
find_program() {
  [[ -z ${ISOHULL_PROGRAM:-} ]] || return 0
  PATH=$system_path "$root/tools/run.sh" --version >/dev/null
  export ISOHULL_PROGRAM=$root/build/release/isohull
}

task=${1:-build}
[[ $task =~ ^(build|test|lint|bench|example)$ ]] || die "Usage: tools/web.sh [test | lint | bench [MAP.png...] | example [FLAG...]]"
system_path=$PATH
[[ -z ${ISOHULL_PROGRAM:-} ]] || ISOHULL_PROGRAM=$(realpath "$ISOHULL_PROGRAM")
[[ -z ${ISOHULL_WHEEL:-} ]] || ISOHULL_WHEEL=$(realpath "$ISOHULL_WHEEL")
caller=$PWD
cd "$package"
install_tools
build_package
build_playground

case $task in
  build)
    pack
    say "Built $(echo "$out"/*.tgz) and $out/playground/"
    ;;
  test)
    pack
    build_example
    find_program
    command -v "${CHROMIUM:-chromium}" >/dev/null || need chromium fonts-dejavu-core
    command -v "${FIREFOX:-firefox-esr}" >/dev/null || need firefox-esr
    command -v convert >/dev/null || need imagemagick
    # The installed package is run with the system's own Node, which is often older.
    SYSTEM_NODE=$(PATH=$system_path command -v node || true) SERVER_PYTHON=$python \
      node --test --test-concurrency=2 'test/*.test.ts'
    ;;
  lint)
    prettier --check --log-level=warn src playground test bench tools eslint.config.js
    tsc
    eslint
    build_example
    prettier --check --log-level=warn --config package.json "$example"/*.{ts,html}
    tsc --project "$example"
    cd "$root"
    eslint --config "$package/eslint.config.js" "$example"
    PYTHONPATH=$out/example/python "$python" -m mypy --strict --cache-dir build/mypy-example "$example/server.py"
    ;;
  example)
    build_example
    cd "$caller"
    PYTHONPATH=$out/example/python exec "$python" -B "$example/server.py" --page "$out/example/page" \
      --folder "$root/build/shared_world" "${@:2}"
    ;;
  bench)
    find_program
    (($# > 1)) || "$root/tools/fetch-maps.sh"
    cd "$caller"
    node "$package/bench/maps.ts" "${@:2}"
    ;;
esac
