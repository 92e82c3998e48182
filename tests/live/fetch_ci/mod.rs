//! fetch_ci
