# shellcheck shell=bash
need_packages git
need_conda git=2.56.0 git-lfs
