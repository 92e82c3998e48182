//! Finds a repository, checks its scope, and runs hardened git in it.
