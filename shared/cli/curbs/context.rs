//! `curbs brief` and `curbs note`.
