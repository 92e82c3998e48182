//! Git's patches: `scan` says what each line is, `collect` gathers files from that, and `layout`
//! fits them to the budget.

mod collect;
mod layout;
mod scan;

pub use collect::{Collector, FileDiff};
pub use layout::{Section, lay_out};
pub use scan::{Part, Scanner, Secrets};
