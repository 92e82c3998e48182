# shellcheck shell=bash
need_python tox==4.71.1 rust-just==1.59.0
need_npm bun@1.5.0 @playwright/test@1.66.1
need_conda mise=2026.4.3
