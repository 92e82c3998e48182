# shellcheck shell=bash
need_conda cargo-llvm-cov=0.8.5 llvm-tools=22.1.2
