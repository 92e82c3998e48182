//! The last fetched CI verdict.
