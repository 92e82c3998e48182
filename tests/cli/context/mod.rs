//! `curbs brief` and `curbs note`.

mod brief;
mod notes;
