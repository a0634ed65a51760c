# Builds and tries every package on its own platform. For a tag, it gathers them in a draft release.
# It sends nothing to PyPI, npm or an extension store.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  packages:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    env:
      TARGET: ${{ matrix.target }}
      GLIBC: "2.17"
      # Without this, C code is compiled for the runner's own version of macOS.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: python -m pip install -r tests/packages/requirements.txt

      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: cargo pkgid -p ctxgraph | grep -E "[@#]${GITHUB_REF_NAME#v}$"

      - name: Build for an old glibc
        if: runner.os == 'Linux'
        run: |
          python -m pip install 'cargo-zigbuild==0.24.*' 'ziglang==0.17.*'
          cargo zigbuild --locked --profile dist -p ctxgraph --target "$TARGET.$GLIBC"
      - name: Build
        if: runner.os != 'Linux'
        env:
          # A fresh Windows does not have the C runtime's DLL.
          RUSTFLAGS: ${{ runner.os == 'Windows' && '-C target-feature=+crt-static' || '' }}
        run: cargo build --locked --profile dist -p ctxgraph --target "$TARGET"

      - name: Pack
        env:
          EXE: ${{ runner.os == 'Windows' && 'ctxgraph.exe' || 'ctxgraph' }}
        run: python cli/packaging/package.py "target/$TARGET/dist/$EXE" packages --glibc "$GLIBC"
      - name: Install each package and use it
        env:
          CTXGRAPH_PACKAGES: packages
        run: python -m pytest tests/packages/test_install.py
      - name: Keep one npm launcher, as all six are the same
        if: matrix.target != 'x86_64-unknown-linux-gnu'
        run: rm packages/ctxgraph-cli-[0-9]*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packages/
          if-no-files-found: error

  # A plugin is WebAssembly, so one build serves every platform.
  plugins:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: sudo apt-get update && sudo apt-get install -y clang llvm
      - run: bash plugins/ready/build.sh "$PWD/packages"
      - uses: actions/upload-artifact@v4
        with:
          name: plugins
          path: packages/*.wasm
          if-no-files-found: error

  release:
    needs: [packages, plugins]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: (cd packages && sha256sum -- *) > SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: checksums
          path: SHA256SUMS
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes packages/* SHA256SUMS
