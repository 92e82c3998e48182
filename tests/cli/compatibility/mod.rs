//! What a released curbs stored keeps opening, upgrading and uninstalling. `record.py` made the recordings.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde::Deserialize;

use crate::support::{Outcome, Sandbox, bin_dir};

const RECORDINGS: [&str; 1] = [include_str!("f8021ad.json")];
/// What commands other than `init` stored. Uninstalling leaves these alone.
const USERS_DATA: [&str; 3] = [".config/curbs/trust.json", "project/AGENT-NOTES.md", "project/.curbs"];

/// By the path below the home.
type Files = BTreeMap<String, Entry>;

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Entry {
    mode: String,
    /// `None` for a folder.
    lines: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Recording {
    /// The script that makes the project's repository.
    repository: String,
    before: Files,
    after: Files,
}

/// A sandbox that is as the release left it.
struct Restored {
    sandbox: Sandbox,
    recording: Recording,
}

impl Restored {
    fn all() -> impl Iterator<Item = Self> {
        RECORDINGS.into_iter().map(Self::new)
    }

    fn new(json: &str) -> Self {
        let sandbox = Sandbox::new();
        let json = json.replace("@HOME@", sandbox.home.to_str().unwrap()).replace("@BIN@", bin_dir().to_str().unwrap());
        let recording: Recording = serde_json::from_str(&json).unwrap();
        sandbox.sh(&recording.repository);
        for (name, entry) in &recording.after {
            let path = sandbox.home.join(name);
            match &entry.lines {
                Some(lines) => fs::write(&path, lines.concat()).unwrap(),
                None => fs::create_dir_all(&path).unwrap(),
            }
            let mode = u32::from_str_radix(&entry.mode, 8).unwrap();
            fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        }
        Self { sandbox, recording }
    }

    fn run(&self, line: &str) -> Outcome {
        self.sandbox.run(line)
    }

    fn files(&self) -> Files {
        let mut files = Files::new();
        collect(&self.sandbox.home, &self.sandbox.home, &mut files);
        files
    }

    #[track_caller]
    fn uninstalls_exactly(&self) {
        self.run("curbs uninstall --yes").expect(0).lacks("keeps curbs entries");
        let is_users_data = |name: &str| USERS_DATA.iter().any(|kept| Path::new(name).starts_with(kept));
        let mut expected = self.recording.before.clone();
        expected.extend(self.recording.after.clone().into_iter().filter(|(name, _)| is_users_data(name)));
        let found = self.files();
        assert_eq!(found.keys().collect::<Vec<_>>(), expected.keys().collect::<Vec<_>>());
        for (name, entry) in &found {
            assert_eq!(entry, &expected[name], "{name}");
        }
    }
}

fn collect(home: &Path, folder: &Path, files: &mut Files) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.ends_with(".git") || path.ends_with(".gitconfig") {
            continue;
        }
        let mode = format!("{:o}", path.metadata().unwrap().permissions().mode() & 0o777);
        let text = path.is_file().then(|| fs::read_to_string(&path).unwrap());
        let lines = text.map(|text| text.split_inclusive('\n').map(String::from).collect());
        files.insert(path.strip_prefix(home).unwrap().display().to_string(), Entry { mode, lines });
        if path.is_dir() {
            collect(home, &path, files);
        }
    }
}

#[test]
fn policy_trust_and_notes_still_open() {
    for old in Restored::all() {
        old.run("curbs run deploy --service api").expect(0).has("deploying api");
        old.run("curbs run gen").expect(0).has("generated");
        old.run("curbs note list").expect(0).has("the build needs `make gen` first, in src/*").has("in cents");
        old.run("curbs explain --json 'npm publish'").has("\"ask\"");
        old.sandbox.write("gen.sh", "echo changed");
        old.run("curbs run gen").expect(3).has("changed since it was trusted");
    }
}

#[test]
fn receipts_and_ci_state_still_open() {
    for old in Restored::all() {
        old.run("quiet-test check").expect(0).has("a full pass covers this working tree");
        old.run("quiet-test show").has("all is well");
        old.run("fetch-ci log 201").expect(0).has("error: the cart is empty");
        let brief = old.run("curbs brief").expect(0).lacks("unknown").lacks("stale");
        brief.has("tests: PASS make").has("CI: FAIL acme/shop main");
        old.sandbox.write("cart.c", "3");
        old.run("quiet-test check").expect(1).has("files have changed since the last run");
    }
}

#[test]
fn an_old_install_uninstalls_byte_for_byte() {
    for old in Restored::all() {
        assert_eq!(old.files(), old.recording.after);
        old.uninstalls_exactly();
    }
}

#[test]
fn an_old_install_upgrades_in_place_and_then_uninstalls_byte_for_byte() {
    for old in Restored::all() {
        for scope in ["user", "project"] {
            let init = format!("curbs init --agent claude,codex --scope {scope} --yes");
            old.run(&init).expect(0);
            let upgraded = old.files();
            old.run(&init).expect(0);
            assert!(old.files() == upgraded, "a second init changed something at {scope} scope");
        }
        // Each hook is there once, the optional ones and the user's own included.
        for settings in ["../.claude/settings.json", "../.codex/hooks.json"] {
            for hook in ["curbs hook pre-tool", "curbs hook stop", "curbs brief\"", "my-hook"] {
                assert_eq!(old.sandbox.read(settings).matches(hook).count(), 1, "{hook} in {settings}");
            }
        }
        old.uninstalls_exactly();
    }
}
