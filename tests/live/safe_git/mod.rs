//! safe_git
