name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # musl, because a static glibc loads this machine's libraries to look up a host's name.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, wheel: manylinux2014 musllinux_1_1 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, wheel: manylinux2014 musllinux_1_1 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, wheel: pypi }
          - { runner: macos-15, target: aarch64-apple-darwin, wheel: pypi }
    runs-on: ${{ matrix.runner }}
    env:
      CARGO_BUILD_TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --target "$CARGO_BUILD_TARGET"
          rustup default 1.95
      - name: Install musl's C compiler
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y musl-tools
          echo "TARGET_CC=musl-gcc" >> "$GITHUB_ENV"
      - run: .ci/archive dist
      - run: .ci/dist pipx run maturin==1.17.3 build --out dist --compatibility ${{ matrix.wheel }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            dist/*.tar.gz*
            dist/*.whl

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
