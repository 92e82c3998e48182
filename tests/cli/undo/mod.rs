//! Snapshots, `curbs log` and `curbs undo`. Destructive commands do run here, on a scratch project.

mod agent;
mod discards;
mod hostile;
mod layouts;
mod log;
mod properties;
mod restore;
mod store;

use crate::support::Sandbox;
use agent::{Agent, project};

#[test]
fn the_manual_shows_what_happens() {
    let sandbox = project();
    sandbox.call("echo 'print(3)' >> src/main.py");
    sandbox.call("rm -r src");
    sandbox.check_examples("undo", |run| run);
}

#[test]
fn the_first_day_goes_as_the_manual_says() {
    let sandbox = Sandbox::repository();
    sandbox.write("cart.py", "def total(prices):\n    return max(prices)\n");
    sandbox.write("test_cart.py", "import cart\nassert cart.total([1, 2]) == 3\n");
    sandbox.sh("git add .; git commit -qm cart; git switch -qc fix-total");
    sandbox.sh("git remote add origin https://github.com/acme/shop.git");
    sandbox.check_examples("first-day-start", |run| run);
    sandbox.call("sed s/max/sum/ cart.py > new && mv new cart.py");
    sandbox.call("git commit -qam 'Add up the prices'");
    assert!(sandbox.denial("git push --force").is_some());
    sandbox.call("rm test_cart.py");
    sandbox.check_examples("first-day-return", |run| run);
    sandbox.check_examples("first-day-end", |run| run);
}

#[test]
fn with_undo_off_nothing_is_written_and_the_commands_say_so() {
    let sandbox = Sandbox::repository();
    sandbox.call("rm README.md");
    assert!(sandbox.denial("git reset --hard").is_some_and(|reason| !reason.contains("undo could")));
    sandbox.run("curbs log").expect(0).has("undo is off");
    sandbox.run("curbs undo --yes").expect(1).has("undo is off");
    assert!(!sandbox.home.join(".local").exists());
}

#[test]
fn only_the_user_sets_undo() {
    let sandbox = project();
    sandbox.write(".curbs.toml", "undo.enabled = false");
    sandbox.run("curbs log").expect(3).has(".curbs.toml:1: `undo`");
    // Breaking the project's policy does not switch snapshots off either.
    assert!(sandbox.denial("sh script.sh").is_some_and(|reason| reason.contains("does not load")));
    sandbox.call("git status");
    sandbox.sh("rm .curbs.toml src/main.py");
    sandbox.run("curbs undo --yes -- src").expect(0);
    assert_eq!(sandbox.read("src/main.py"), "print(1)\nprint(2)\n");
    sandbox.policy("[undo]\nkeep_days = 0");
    sandbox.run("curbs log").expect(3).has("policy.toml:2: `undo.keep_days`");
}
