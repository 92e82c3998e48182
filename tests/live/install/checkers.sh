# shellcheck shell=bash
# ruff, mypy and shellcheck come from lint.sh, and Go from runners.sh.
need_npm typescript@7.1.2 eslint@10.17.0 @biomejs/biome@2.6.12 prettier@3.10.3 pyright@1.1.414
need_conda golangci-lint=2.12.2
