# shellcheck shell=bash
need_python ruff==0.17.8 mypy==2.5.0
need_conda shellcheck=0.11.0 actionlint=1.7.12 cargo-deny=0.19.0
