# shellcheck shell=bash
need_python ruff==0.17.8 mypy==2.5.0
need_conda shellcheck actionlint
