//! Plain text: cleaning it, wording it and measuring how much of it fits. Nothing here prints.

mod clean;
mod ends;
pub mod fit;
mod path;
pub mod wildcard;
pub mod words;

pub use clean::{clean, defuse, visible};
pub use ends::Ends;
pub use path::quoted;
