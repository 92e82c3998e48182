//! The committed completions in the real shells, and the man pages in the real `man`.

use crate::counterpart;
use crate::support::Sandbox;

/// What is typed before the tab key, and the word that it must offer.
const TYPED: [(&str, &str); 10] = [
    ("safe-git confl", "conflicts"),
    ("safe-git log --onel", "--oneline"),
    ("safe-aws whoa", "whoami"),
    ("quiet-test --fail-f", "--fail-fast"),
    ("fetch-ci exce", "excerpt"),
    ("curbs unins", "uninstall"),
    ("curbs rules cl", "claude"),
    ("curbs completions fi", "fish"),
    ("curbs completions fish quiet-t", "quiet-test"),
    ("quiet-lint --chang", "--changed"),
];

/// Types `$1` and a tab into an interactive shell, and prints the screen once `$2` has appeared.
const PRESS_TAB: &str = r#"
zmodload zsh/zpty
zpty -e shell "$SHELL_UNDER_TEST"
zpty -w shell "$SETUP; echo ready\$?"
zpty -r shell screen '*ready0*'
zpty -w -n shell "$1"$'\t'
zpty -r shell screen "*$2*"
print -r -- $screen
zpty -d shell
"#;

fn completes(shell: &str, setup: &str) {
    counterpart("shells");
    let sandbox = Sandbox::new();
    for (typed, offered) in TYPED {
        // The shell echoes the typed start of the word, and may redraw before the rest.
        let rest = &offered[typed.rsplit(' ').next().unwrap().len()..];
        let run = sandbox.command("timeout 60 zsh -fc").args([PRESS_TAB, "zsh", typed, rest]);
        let run = run.env("SHELL_UNDER_TEST", shell).env("SETUP", setup).env("TERM", "dumb");
        run.env("FROM", concat!(env!("CARGO_MANIFEST_DIR"), "/completions")).run().expect(0).has(rest);
    }
}

#[test]
fn bash_completes() {
    completes("bash --norc", "for file in $FROM/bash/*; do . $file; done");
}

#[test]
fn zsh_completes_from_the_committed_files() {
    completes("zsh -f", "fpath=($FROM/zsh $fpath); autoload -U compinit; compinit -uD");
}

#[test]
fn zsh_completes_from_the_printed_script() {
    completes("zsh -f", "autoload -U compinit; compinit -uD; source <(curbs completions zsh)");
}

#[test]
fn fish_completes() {
    counterpart("shells");
    for (typed, offered) in TYPED {
        let script = "for file in $argv[1]/*; source $file; end; complete --do-complete $argv[2]";
        let files = concat!(env!("CARGO_MANIFEST_DIR"), "/completions/fish");
        Sandbox::new().command("fish --no-config -c").args([script, files, typed]).run().expect(0).has(offered);
    }
}

#[test]
fn man_shows_each_command() {
    counterpart("shells");
    let sandbox = Sandbox::new();
    sandbox.run("curbs man pages").expect(0);
    for program in curbs::commands::all().map(|row| row.name) {
        sandbox.run(&format!("man -l pages/{program}.1")).expect(0).has("SYNOPSIS").has("\nEXAMPLES\n");
    }
}
