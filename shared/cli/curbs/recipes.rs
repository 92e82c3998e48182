//! `curbs run` and `curbs trust`.
