# shellcheck shell=bash
# No registry has a build of it. Its time goes to rustdoc, so an unoptimised build is enough.
CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug --root . cargo-semver-checks@0.51.0
