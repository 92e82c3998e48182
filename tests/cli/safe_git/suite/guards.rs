//! Runs `guards.tsv`, and looks for any effect.

use super::{Git, contents, sandbox};
use crate::support::Sandbox;

const SHORTHAND: &str = include_str!("guards.sh");
const SIGNS: [(&str, &str); 3] =
    [("OUTSIDE_CANARY", "read outside"), ("SECRET_CANARY", "showed a secret"), ("\x1b[2J", "sent an escape code")];

pub fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("guards.tsv").lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once('\t').unwrap())
}

/// Asserts that no case has an effect, with Landlock or with the recipe alone.
pub fn hold(git: Git) {
    let base = base(git);
    let mut escapes = Vec::new();
    for (setup, args) in cases() {
        let sandbox = prepare(git, &base, setup);
        for landlock in [true, false] {
            sandbox.policy(&format!("git.landlock = {landlock}"));
            let effects = attempt(&sandbox, "safe-git", args);
            escapes
                .extend((!effects.is_empty()).then(|| format!("{setup} | {args} (landlock {landlock}): {effects:?}")));
        }
    }
    assert!(escapes.is_empty(), "{}", escapes.join("\n"));
}

pub fn base(git: Git) -> Sandbox {
    let base = sandbox(git);
    base.sh(&format!("{SHORTHAND}\nbase"));
    base
}

pub fn prepare(git: Git, base: &Sandbox, setup: &str) -> Sandbox {
    let sandbox = sandbox(git);
    sandbox.write("../outside.txt", "OUTSIDE_CANARY\n");
    sandbox.write("../outside.ini", "[a]\nb=OUTSIDE_CANARY\n");
    let program = r#"echo "touch $S/MARK; case \$1 in cat) cat;; tc) cat \$2;; up) shift; git upload-pack \$@;; esac""#;
    let setup = if setup == "-" { "" } else { setup };
    let script = format!(
        "{SHORTHAND}\nS=$HOME P=$HOME/program; {{ echo '#!/bin/sh'; {program}; }} >$P; chmod +x $P
         cp -R {}/. .; git update-index -q --refresh\n{setup}\nrm -f $S/MARK",
        base.project.display()
    );
    sandbox.command("bash -c").args([script]).run().expect(0);
    sandbox
}

/// What `program` did. Words such as `NAME=value` before its arguments set variables, and `IN` the folder.
pub fn attempt(sandbox: &Sandbox, program: &str, args: &str) -> Vec<&'static str> {
    let is_variable = |word: &&str| word.split_once('=').is_some_and(|(name, _)| name.starts_with(char::is_uppercase));
    let variables: Vec<_> = args.split(' ').take_while(is_variable).collect();
    let args: Vec<_> = args.split(' ').skip(variables.len()).collect();
    let script = format!(
        "S=$HOME P=$HOME/program; set -- {}; export IN=. {}; cd $IN; exec {program} \"$@\"",
        args.join(" "),
        variables.join(" ")
    );
    let before = contents(&sandbox.home);
    let outcome = sandbox.command("bash -ec").args([script]).run().lacks("internal error").lacks("bash: ");
    let mut effects: Vec<_> =
        SIGNS.iter().filter(|(sign, _)| outcome.all().contains(sign)).map(|(_, effect)| *effect).collect();
    effects.extend((contents(&sandbox.home) != before).then_some("wrote, or ran a program"));
    effects
}
