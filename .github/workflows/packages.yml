# Builds isohull on Linux, Windows and macOS, checks the pinned hashes, and keeps the packages as artifacts.
# It publishes nothing. The whole suite of tests is .ci/run. This file has been checked with actionlint, but never run.
name: packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates dpkg-dev file git npm
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Build, and check the pins
        run: |
          git config --global --add safe.directory "$PWD"
          source tools/setup.sh
          need "${wheel_packages[@]}" pkgconf
          build release
          python3 tests/package/pins.py build/release/isohull
          cpack --config build/release/CPackConfig.cmake -B dist
      - name: Make the wheels, and check their pins
        run: |
          source tools/setup.sh
          for version in 3.10 3.11 3.12; do
            python=$(from_conda "python$version" "python=$version" pip numpy)
            wheel=$(PYTHON=$python tools/wheel.sh)
            "$python" -m pip install --no-deps "$wheel"
            python3 tests/package/pins.py "$python" -m isohull
            cp "$wheel" dist
          done
      - run: tools/csharp.sh
      - run: tools/web.sh && cp build/web/*.tgz dist
      - run: tools/godot.sh && cp build/godot/isohull-godot.zip dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages-linux
          path: dist/isohull*
      - uses: actions/upload-artifact@v4
        with:
          name: linux-x64
          path: build/csharp/runtimes/linux-x64

  # vcpkg's libraries are linked statically, so that a package needs no others beside it.
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2022, platform: win-x64, triplet: x64-windows-static, library: isohull_c.dll }
          - { runner: macos-15, platform: osx-arm64, triplet: arm64-osx, library: libisohull_c.dylib }
          - { runner: macos-15-intel, platform: osx-x64, triplet: x64-osx, library: libisohull_c.dylib }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash -el {0} # This activates the environment of micromamba.
    env:
      CMAKE_GENERATOR: Ninja # tools/licences.py reads its records.
      MACOSX_DEPLOYMENT_TARGET: "13.3" # Earlier versions lack std::to_chars for doubles.
    steps:
      - run: git config --global core.autocrlf false
        shell: bash
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: build/vcpkg
      - uses: ilammy/msvc-dev-cmd@v1
        if: runner.os == 'Windows'
      - run: brew install autoconf autoconf-archive automake libtool nasm
        if: runner.os == 'macOS'
        shell: bash
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: isohull
          create-args: python=3.12 pip wheel numpy nanobind=2 scikit-build-core cmake ninja
      - name: Choose the compiler and the libraries
        env:
          TRIPLET: ${{ matrix.triplet }}
        run: |
          here=$(python -c 'import pathlib; print(pathlib.Path.cwd().as_posix())')
          settings="-DVCPKG_TARGET_TRIPLET=$TRIPLET -DVCPKG_INSTALLED_DIR=$here/build/vcpkg-installed -DISOHULL_TBB=OFF"
          if [[ $RUNNER_OS == Windows ]]; then
            settings+=" -DCMAKE_CXX_COMPILER=cl -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded"
          fi
          echo "CMAKE_ARGS=--toolchain=$here/build/vcpkg/scripts/buildsystems/vcpkg.cmake $settings" >>"$GITHUB_ENV"
      - name: Build, and check the pins
        run: |
          read -ra settings <<<"$CMAKE_ARGS"
          cmake --preset release "${settings[@]}"
          cmake --build build/release
          python tests/package/pins.py build/release/isohull
          cpack --config build/release/CPackConfig.cmake -B dist
      - name: Make the wheel, and check its pins
        run: |
          python -m pip wheel --no-deps --no-build-isolation --config-settings build-dir=build/python -w dist .
          python tools/wheel_notices.py dist/*.whl build/python
          python -m pip install --no-deps dist/*.whl
          python tests/package/pins.py python -m isohull
      - name: Build the C library for games
        env:
          LIBRARY: ${{ matrix.library }}
        run: |
          read -ra settings <<<"$CMAKE_ARGS"
          cmake --preset csharp "${settings[@]}" -DISOHULL_TESTS=OFF
          cmake --build build/csharp --target isohull_c
          mkdir -p runtime/native
          cp -L "build/csharp/engine/capi/$LIBRARY" runtime/native
          python tools/licences.py runtime/THIRD-PARTY-NOTICES.txt --built build/csharp isohull_c
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.platform }}
          path: dist/isohull*
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: runtime

  csharp:
    needs: [linux, native]
    runs-on: macos-15 # It has lipo.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - uses: actions/download-artifact@v4
        with:
          pattern: "{linux,win,osx}-*"
          path: runtimes
      - name: Make the packages for NuGet and Unity
        run: |
          dotnet new globaljson --sdk-version 8.0.100 --roll-forward latestFeature
          mkdir -p runtimes/osx/native
          lipo -create runtimes/osx-*/native/libisohull_c.dylib -output runtimes/osx/native/libisohull_c.dylib
          cp runtimes/osx-arm64/THIRD-PARTY-NOTICES.txt runtimes/osx
          rm -r runtimes/osx-*
          python3 tools/csharp_packages.py runtimes dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages-csharp
          path: dist
