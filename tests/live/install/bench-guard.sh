# shellcheck shell=bash
need_npm cc-safety-net@2.4.5
