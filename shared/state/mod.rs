//! What quiet-test and fetch-ci leave under `.curbs/` for later commands and for `curbs`.

pub mod ci;
pub mod tests;
