//! Questions that would take several git calls, answered in one.

mod changes;
mod conflicts;
mod review;
mod when;
mod why;

pub use changes::changes;
pub use conflicts::conflicts;
pub use review::review;
pub use when::when;
pub use why::why;
