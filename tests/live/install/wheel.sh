# shellcheck shell=bash
need_python maturin==1.17.3 uv==0.14.0
