# shellcheck shell=bash
need_python pytest==9.2.0 pytest-cov==7.1.0 pytest-xdist==3.8.0
need_npm jest@30.5.2 vitest@4.1.12 @vitest/coverage-v8@4.1.12
need_conda go-nocgo=1.26.3 cargo-nextest=0.9.132
# Debian's Java libraries double as an offline Maven repository.
need_packages make default-jdk-headless maven gradle junit4 \
    libmaven-compiler-plugin-java libmaven-resources-plugin-java libsurefire-java
