//! `curbs rules`, `init`, `uninstall` and `doctor`.

#[derive(clap::Subcommand)]
pub enum Command {}
