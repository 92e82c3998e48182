# shellcheck shell=bash
need_conda jq=1.8.1
