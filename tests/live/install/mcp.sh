# shellcheck shell=bash
need_python mcp==2.4.1
