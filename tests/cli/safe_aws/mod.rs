//! safe-aws against recording stubs.

mod answers;
mod arguments;
mod client;
mod formats;
mod layouts;
mod masks;
mod on_call;
mod paging;
mod policy;
mod stub;
mod why;
