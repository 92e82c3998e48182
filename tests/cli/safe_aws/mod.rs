//! safe-aws against recording stubs.

mod answers;
mod arguments;
mod client;
mod formats;
mod masks;
mod policy;
mod stub;
mod why;
