# shellcheck shell=bash
# What Claude Code's sandbox needs on Linux.
need_packages bubblewrap socat
