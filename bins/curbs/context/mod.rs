//! `curbs brief` and `curbs note`: a small, fresh context for the agent.

mod brief;
mod current;
mod markdown;
mod note;
mod notes_file;

pub use brief::brief;
pub use markdown::lines;
pub use note::note;
pub use notes_file::NAME as NOTES_FILE;
