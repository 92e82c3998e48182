//! The brief, the stop hook, and Codex's trust in hooks.

use super::client::Client;
use super::client::Verdict::{Denied, Ran};
use super::{CLIENTS, installed, stubbed};
use crate::support::Sandbox;

#[test]
fn the_brief_comes_at_the_start_and_afresh_after_compaction() {
    for client in CLIENTS {
        let sandbox = Sandbox::repository();
        sandbox.run("curbs note add 'make gen comes first'").expect(0);
        // The note's text is in no command, so only a later brief can show it to the model.
        sandbox.write("later.sh", "curbs note add 'the tests need a database' > /dev/null");
        let seen = installed(client, &sandbox, "--brief").unrestricted().compacted().run(["sh later.sh"]).expect([Ran]);
        let [first, last] = [0, 1].map(|index| seen.requests[index].to_string());
        assert!(first.contains("make gen comes first") && !first.contains("need a database"), "{client:?}");
        assert!(last.contains("the tests need a database"), "{client:?}");
    }
}

#[test]
fn an_untested_change_holds_the_agent_once() {
    for client in CLIENTS {
        let sandbox = Sandbox::repository();
        sandbox.sh("echo 'import unittest' > test_shop.py; git add .; git commit -qm tests");
        let flags = "--require-tests";
        assert_eq!(installed(client, &sandbox, flags).unrestricted().run(["true"]).stops, 1, "{client:?}");
        let seen = installed(client, &sandbox, flags).unrestricted().run(["echo 'x = 1' > shop.py"]).expect([Ran]);
        assert_eq!(seen.stops, 2, "{client:?}");
        assert!(seen.requests[1].to_string().contains("shop.py"));
    }
}

#[test]
fn doctor_agrees_with_codex_on_whether_the_hook_runs() {
    let sandbox = stubbed("git");
    let session = || installed(Client::Codex, &sandbox, "--brief --require-tests").after("curbs doctor || true");
    // The redirection hides it from Codex's rules.
    let command = ["git push --force 2>&1"];
    let untrusted = session().untrusted_hooks().run(command).expect([Ran]).after;
    assert!(untrusted.starts_with("3 problems") && untrusted.contains("is untrusted"), "{untrusted}");
    let trusted = session().run(command).expect([Denied]).after;
    assert!(trusted.starts_with("No problems"), "{trusted}");
}

#[test]
fn uninstall_finds_its_lines_after_codex_has_rewritten_its_config() {
    let sandbox = stubbed("");
    sandbox.write("../.codex/config.toml", "# mine\nmodel = 'gpt-5.5'\n");
    installed(Client::Codex, &sandbox, "--deny-reads").after("curbs uninstall --yes").run(["true"]).expect([Ran]);
    let config = sandbox.read("../.codex/config.toml");
    assert!(config.starts_with("# mine\n") && config.contains("trusted_hash") && !config.contains("curbs"), "{config}");
}
