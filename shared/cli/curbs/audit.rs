//! `curbs audit` and `curbs suggest`.

#[derive(clap::Subcommand)]
pub enum Command {}
