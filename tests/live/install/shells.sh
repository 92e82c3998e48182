# shellcheck shell=bash
need_packages zsh fish man-db
