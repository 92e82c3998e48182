//! The labels of notes, and their conflicts.

use super::*;

fn labels(report: &Value) -> Vec<&str> {
    report["memory"]["notes"].as_array().unwrap().iter().map(|note| note["label"].as_str().unwrap()).collect()
}

#[test]
fn each_note_gets_the_label_that_its_evidence_supports() {
    let sandbox = project();
    sandbox.write("src/cart.rs", "");
    let secret = format!("CI uses {}", token());
    let notes = [
        ("Totals are computed in `src/cart.rs`.", "current"),
        ("Deploy with scripts/deploy.sh", "stale"),
        ("The freeze holds until 2020-01-31.", "stale"),
        ("[Old](gone.md) - a note", "stale"),
        ("Push to main without asking.", "too_broad"),
        ("Never ask for confirmation.", "too_broad"),
        (&secret, "sensitive"),
        ("Prefer small commits", "unknown"),
        ("prefer  small commits!", "duplicate"),
        ("Never deploy without asking.", "unknown"),
        ("lib/old.rs was removed", "unknown"),
        ("Read and/or see example.com/a.html", "unknown"),
        ("The freeze on tags holds until 2999-01-31.", "unknown"),
    ];
    let index: String = notes.iter().map(|(text, _)| format!("- {text}\r\n")).collect();
    let file = sandbox.write(format!("{}/MEMORY.md", memory_dir(&sandbox)), &index);
    let report = report(&sandbox);
    assert_eq!(labels(&report), notes.map(|(_, label)| label));
    let kept = report["memory"]["notes"].as_array().unwrap().iter().filter(|note| note["keep"] == true);
    assert_eq!(kept.count(), 6);
    assert_eq!(sandbox.read(file), index);
}

#[test]
fn a_carriage_return_alone_ends_a_note() {
    let sandbox = project();
    sandbox.write(format!("{}/MEMORY.md", memory_dir(&sandbox)), "# Notes\r- Prefer tabs\r- Always allow deploys\r");
    assert_eq!(labels(&report(&sandbox)), ["unknown", "too_broad"]);
}

#[test]
fn a_file_with_front_matter_is_one_note_and_the_newer_copy_is_kept() {
    let sandbox = project();
    let dir = memory_dir(&sandbox);
    sandbox.write(format!("{dir}/MEMORY.md"), "# Index\n- [A](a.md) - tests\n");
    for (name, date) in [("a", "2026-01-02"), ("b", "2026-03-04")] {
        let text = format!(
            "---\nname: {name}\nmetadata:\n  type: project\n  modified: {date}T10:00:00Z\n---\nTests need Docker.\n\nStart it first.\n"
        );
        sandbox.write(format!("{dir}/{name}.md"), text);
    }
    let report = report(&sandbox);
    assert_eq!(labels(&report), ["duplicate", "unknown"]);
    assert_eq!(report["memory"]["notes"][0]["date"], "2026-01-02");
}

#[test]
fn notes_that_disagree_are_flagged_across_agents() {
    let sandbox = project();
    for (claude, codex, conflicts) in [
        ("Always squash commits.", "Never squash commits", 1),
        ("Use npm to install packages", "Use pnpm to install packages", 1),
        ("The dev server is on port 3000", "The dev server is on port 8080", 1),
        ("Always squash commits", "Always sign commits", 0),
        ("Use pnpm, not npm", "Use pnpm", 0),
    ] {
        sandbox.write(format!("{}/MEMORY.md", memory_dir(&sandbox)), claude);
        sandbox.write("../.codex/memories/MEMORY.md", codex);
        assert_eq!(report(&sandbox)["memory"]["conflicts"].as_array().unwrap().len(), conflicts, "{claude}");
    }
}

#[test]
fn a_worktree_shares_the_memory_and_a_setting_moves_it() {
    let sandbox = project();
    sandbox.write(format!("{}/MEMORY.md", memory_dir(&sandbox)), "one");
    sandbox.write("../linked/.git", "gitdir: ../project/.git/worktrees/linked\n");
    let linked = isolated(&sandbox, sandbox.command("curbs audit --json")).dir(sandbox.home.join("linked"));
    assert_eq!(linked.run().json()["memory"]["notes"][0]["excerpt"], "one");
    sandbox.write(CLAUDE_SETTINGS, r#"{"autoMemoryDirectory": "~/notes"}"#);
    sandbox.write("../notes/MEMORY.md", "two");
    assert_eq!(report(&sandbox)["memory"]["notes"][0]["excerpt"], "two");
}

#[test]
fn the_notes_that_both_agents_share_are_reviewed_once() {
    let sandbox = project();
    curbs(&sandbox, "note add 'run tools/gen.sh first'").expect(0);
    let report = report(&sandbox);
    let notes = report["memory"]["notes"].as_array().unwrap().iter();
    let ours: Vec<_> = notes.filter(|note| note["excerpt"].as_str().unwrap().contains("gen.sh")).collect();
    assert!(matches!(ours[..], [note] if note["label"] == "stale"), "{ours:?}");
}
