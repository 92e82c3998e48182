# shellcheck shell=bash
# The GitHub CLI, GitHub's GraphQL schema, and the library that checks queries and answers against it.
need_conda gh=2.102.0
need_npm @octokit/graphql-schema@16.0.0 graphql@16.11.0
