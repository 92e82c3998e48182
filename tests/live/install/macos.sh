# shellcheck shell=bash
# The standard library for macOS, and the compiler that it was built with.
need_conda rust=1.96.0 rust-std-aarch64-apple-darwin=1.96.0
