# For a tag such as v1.2.3: packs a release, tests it on every desktop, and attaches it.
# Every command is a make target, so that each can be run by hand. See docs/contributing.md.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  pack:
    runs-on: ubuntu-24.04
    # Debian 12. A newer glibc would tie the Linux binaries to itself.
    container: buildpack-deps:bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make setup-pack
      - run: make test
      - run: make -j4 pack test-dist test-kit
      - uses: actions/upload-artifact@v4
        with:
          name: release
          if-no-files-found: error
          path: |
            build/pack
            build/kit

  test-unix:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build
      - run: make setup-packed
      - run: make test-packed LUA=luajit

  test-windows:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2025, system: UCRT64 }
          - { runner: windows-11-arm, system: CLANGARM64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: ${{ matrix.system }}
          update: true
          install: make
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build
      - run: make setup-packed
      - run: make test-packed LUA=luajit

  publish:
    needs: [test-unix, test-windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build
      - run: make publish TAG="$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
