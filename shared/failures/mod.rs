//! Pure readers of test reports and logs.

pub mod excerpt;
