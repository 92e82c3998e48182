//! `curbs brief` and `curbs note`.

mod notes;
