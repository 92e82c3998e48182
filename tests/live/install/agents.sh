# shellcheck shell=bash
need_npm @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3

# The tests start the native programs, with no launcher or version manager in between.
ln -s node_modules/@anthropic-ai/claude-code/bin/claude.exe claude
ln -s node_modules/@openai/codex-linux-*/vendor/*/bin/codex codex
ln -s "$(python3 -c 'import sys; print(sys.executable)')" python
