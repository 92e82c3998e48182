//! The real cargo, and the examples in the docs.

use std::path::PathBuf;

use crate::support::{Run, Sandbox};

fn with_rust(run: Run) -> Run {
    let default = || std::env::home_dir().unwrap().join(".rustup");
    run.env("RUSTUP_HOME", std::env::var_os("RUSTUP_HOME").map_or_else(default, PathBuf::from))
}

#[test]
fn the_examples_hold() {
    let sandbox = Sandbox::repository();
    sandbox.write("Cargo.toml", "[package]\nname = \"shop\"\nedition = \"2024\"\n\n[lib]\ndoctest = false\n");
    let source = "pub fn total(count: u32) -> u32 {
    count * 7
}

#[test]
fn ten_or_more_get_a_discount() {
    assert_eq!(total(10), 63);
}
";
    let passing = (0..41).map(|count| {
        format!("#[test]\nfn price_{count}() {{ assert_eq!(total({count} % 10), {}) }}\n", count % 10 * 7)
    });
    let source = source.to_owned() + &passing.collect::<String>();
    sandbox.write("src/lib.rs", &source);
    sandbox.check_examples("tests-fail", with_rust);
    sandbox.write("src/lib.rs", source.replace("count * 7", "count * if count < 10 { 70 } else { 63 } / 10"));
    sandbox.check_examples("tests-pass", with_rust);
}
