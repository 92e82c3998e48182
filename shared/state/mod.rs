//! What quiet-test, quiet-lint and fetch-ci leave under `.curbs/` for later commands and for `curbs`.

pub mod ci;
#[doc(hidden)]
pub mod lint;
pub mod tests;
