//! How the user asks for a form of output.

use clap::Args;

// The flags of every command that prints a report.
#[derive(Args, Clone, Copy, Debug, Default)]
pub struct OutputFlags {
    /// Most bytes to print; 0 is no limit
    #[arg(long, global = true, value_name = "BYTES", overrides_with = "budget")]
    #[arg(value_parser = bytes, allow_negative_numbers = true)]
    pub budget: Option<usize>,

    /// Print the answer as JSON
    #[arg(long, global = true, overrides_with = "json")]
    pub json: bool,
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "give a number of bytes, or 0 for no limit")
}
