//! Git's patches: `scan` says what each line is, `collect` gathers files from that, `pages`
//! divides them by the budget, and `layout` writes them.

mod collect;
mod layout;
mod pages;
mod scan;
mod sides;

pub use collect::{Collector, FileDiff};
pub use layout::{Section, lay_out};
pub use scan::{Part, Scanner, Secrets};
