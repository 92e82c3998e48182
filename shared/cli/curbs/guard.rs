//! `curbs explain`.

#[derive(clap::Args)]
pub struct Explain {}
