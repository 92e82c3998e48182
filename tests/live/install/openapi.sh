# shellcheck shell=bash
# GitHub's own description of its API, and a validator for the schemas in it.
need_npm @octokit/openapi@24.0.0 ajv@8.17.1
