use crate::support::Sandbox;

const FILE: &str = "AGENT-NOTES.md";

fn listed(sandbox: &Sandbox, field: &str) -> Vec<String> {
    let json = sandbox.run("curbs note list --json --budget 0").expect(0).json();
    json["notes"].as_array().unwrap().iter().map(|note| note[field].as_str().unwrap_or("-").to_owned()).collect()
}

#[test]
fn a_note_is_one_dated_line_of_plain_text() {
    let sandbox = Sandbox::repository();
    sandbox.run("curbs note list").expect(0).has("no notes");
    sandbox.run("curbs note add 'run `make gen`\n# first\x1b[2J <!-- [a](b)'").expect(0);
    let date = &listed(&sandbox, "date")[0];
    assert!(date.parse::<jiff::civil::Date>().is_ok());
    assert!(sandbox.read(FILE).ends_with(&format!("\n\n- {date}: run `make gen` # first \\<!-- \\[a](b)\n")));
    assert_eq!(listed(&sandbox, "text"), ["run `make gen` # first <!-- [a](b)"]);
}

#[test]
fn what_people_wrote_is_read_and_kept() {
    let sandbox = Sandbox::repository();
    let (top, wrapped) = ("\u{feff}* 2026-01-02 one\r\n\r\n## Mine\r\nprose\r\n", "1. two, which\r\n   wraps\r\n");
    sandbox.write(FILE, format!("{top}{wrapped}- 2026-03-04: C:\\three"));
    assert_eq!(listed(&sandbox, "text"), ["one", "two, which wraps", "C:\\three"]);
    assert_eq!(listed(&sandbox, "date"), ["2026-01-02", "-", "2026-03-04"]);
    let ids = listed(&sandbox, "id");
    sandbox.run(&format!("curbs note remove {}", ids[1])).expect(0).has("two, which wraps");
    sandbox.run(&format!("curbs note remove {}", ids[1])).expect(1);
    sandbox.run("curbs note add four").expect(0);
    let today = &listed(&sandbox, "date")[2];
    assert_eq!(sandbox.read(FILE), format!("{top}- 2026-03-04: C:\\three\r\n- {today}: four\r\n"));
    assert_eq!(listed(&sandbox, "id")[1], ids[2]);
}

#[test]
fn a_file_with_only_carriage_returns_is_read_and_keeps_them() {
    let sandbox = Sandbox::repository();
    sandbox.write(FILE, "# Notes\r\r- one\r- two\r  wraps\r");
    assert_eq!(listed(&sandbox, "text"), ["one", "two wraps"]);
    sandbox.run(&format!("curbs note remove {}", listed(&sandbox, "id")[0])).expect(0);
    sandbox.run("curbs note add three").expect(0);
    let today = &listed(&sandbox, "date")[1];
    assert_eq!(sandbox.read(FILE), format!("# Notes\r\r- two\r  wraps\r- {today}: three\r"));
}

#[test]
fn duplicates_secrets_and_growth_are_refused() {
    let sandbox = Sandbox::repository();
    sandbox.run("curbs note add 'The build needs <make>'").expect(0);
    sandbox.run("curbs note add 'the  build needs <make>.'").expect(3).has("duplicate");
    sandbox
        .run(&format!("curbs note add 'use ghp\u{200b}_{}'", "a1".repeat(18)))
        .expect(3)
        .has("GitHub token")
        .lacks("a1a1");
    sandbox.run(&format!("curbs note add {}", "x".repeat(301))).expect(3).has("limit of 300");
    sandbox.run("curbs note add ' '").expect(2);
    assert_eq!(listed(&sandbox, "text").len(), 1);

    let full = format!("- {}\n", "y".repeat(7990));
    sandbox.write(FILE, &full);
    sandbox.run("curbs note add more").expect(3).has("prune");
    assert_eq!(sandbox.read(FILE), full);
}

#[test]
fn concurrent_adds_lose_nothing() {
    let sandbox = Sandbox::repository();
    sandbox.sh("for n in $(seq 20); do curbs note add fact $n & done; wait");
    assert_eq!(listed(&sandbox, "text").len(), 20);
}

#[test]
fn a_link_is_neither_read_nor_written() {
    for link in ["ln -s", "ln"] {
        let sandbox = Sandbox::repository();
        sandbox.sh(&format!("echo '- private' > ../outside; {link} ../outside {FILE}"));
        sandbox.run("curbs note list").expect(3).lacks("private");
        sandbox.run("curbs note add text").expect(3);
        assert_eq!(sandbox.read("../outside"), "- private\n");
    }
}

#[test]
fn the_documented_example_holds() {
    Sandbox::repository().check_examples("notes", |run| run);
}
