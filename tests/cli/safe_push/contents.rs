//! What the outgoing commits may hold.

use super::Shop;

/// Made up, and joined by the shell so that no scanner takes this file for a leak.
const TOKEN: &str = "gh'p_'Zq7Lm2Xv9Rt4Kd8Wn3Hs6Jb1Fy5Gc0Pe2Ua7T";
const COMMIT: &str = "git add -A; git commit -qm change";

#[test]
fn a_secret_in_any_outgoing_commit_stops_the_push() {
    let shop = Shop::new();
    shop.sandbox.sh("git tag start");
    for (script, place) in [
        ("mkdir api; echo A=1 >api/.env".to_owned(), "api/.env"),
        ("git mv file server.key".to_owned(), "server.key"),
        (format!("echo {TOKEN} >>file"), "file:2"),
        (format!("echo '* -diff' >.gitattributes; printf 'a\\0\\n%s' {TOKEN} >data"), "data:2"),
    ] {
        let commit = shop.sandbox.sh(&format!("git reset -q --hard start; {script}; {COMMIT}; git rev-parse HEAD"));
        shop.sandbox.sh("git revert --no-edit HEAD");
        shop.sends_nothing("safe-push", 3).has(&format!("{place} in commit {}", &commit[..8])).lacks("Zq7Lm2");
    }
    shop.sandbox.sh(&format!("git reset -q --hard start; git commit -q --allow-empty -m Use -m {TOKEN}"));
    shop.sends_nothing("safe-push", 3).has("the message of commit");
    shop.sandbox.sh(&format!(
        "git reset -q --hard start; git switch -qc side main; git commit -q --allow-empty -m side; git switch -q topic
         git merge -q --no-commit side; echo {TOKEN} >added-in-merge; {COMMIT}"
    ));
    shop.sends_nothing("safe-push", 3).has("added-in-merge:1");
}

#[test]
fn the_repository_cannot_hide_an_outgoing_commit() {
    let shop = Shop::new();
    shop.sandbox.sh(&format!("echo {TOKEN} >leak; {COMMIT}; git rm -q leak; {COMMIT}"));
    for script in [
        "git update-ref refs/remotes/origin/topic HEAD; git update-ref refs/remotes/origin/gone HEAD
         cd ../work; git commit -q --allow-empty -m three; git push -q origin main:gone",
        "git replace HEAD~1 HEAD~2",
        "git rev-parse HEAD main | xargs >.git/info/grafts",
    ] {
        shop.sandbox.sh(script);
        shop.sends_nothing("safe-push", 3).has("leak:1");
    }
}

#[test]
fn except_lifts_the_refusal_for_its_paths() {
    let shop = Shop::new();
    shop.allow("[secrets]\nexcept = ['fixtures']");
    shop.sandbox.sh(&format!("mkdir fixtures; echo {TOKEN} | tee fixtures/a.txt >fixtures/.env; {COMMIT}"));
    shop.pushes("safe-push", "topic");
    shop.sandbox.sh(&format!("echo {TOKEN}x >.env.example; {COMMIT}"));
    shop.sends_nothing("safe-push", 3).has(".env.example:1");
}

#[test]
fn what_the_remote_has_already_is_not_held_against_a_push() {
    let shop = Shop::new();
    shop.sandbox.sh(&format!(
        "cd ../work; git switch -qc base; mkdir -p .github/workflows; echo on: push >.github/workflows/ci.yml
         echo A=1 >.env; (echo {TOKEN}; seq 30) >old; {COMMIT}; git push -q origin base
         cd ../project; git fetch -q; git merge -q --no-edit origin/base
         git mv old new; echo more >>new; git rm -q .env; {COMMIT}
         cd ../work; git commit -q --allow-empty -m later; git push -q origin base"
    ));
    shop.pushes("safe-push", "topic").has(": 3 commits");
}

#[test]
fn a_change_to_ci_needs_the_users_key() {
    let shop = Shop::new();
    for path in [".github/workflows/ci.yml", ".gitlab-ci.yml", "services/api/Jenkinsfile"] {
        shop.sandbox.sh("git reset -q --hard main");
        shop.sandbox.write(path, "steps");
        shop.sandbox.sh(COMMIT);
        shop.sends_nothing("safe-push", 3).has(path).has("publish.ci_definitions");
    }
    shop.allow("ci_definitions = true");
    shop.pushes("safe-push", "topic");
    shop.allow("");
    shop.sandbox.sh(&format!("git mv services/api/Jenkinsfile notes; {COMMIT}"));
    shop.sends_nothing("safe-push", 3).has("Jenkinsfile");
}

#[test]
fn an_lfs_pointer_is_never_pushed_without_its_object() {
    let shop = Shop::new();
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 5\n", "a".repeat(64));
    shop.sandbox.write("model.bin", pointer);
    shop.sandbox.sh(COMMIT);
    // With git-lfs installed the object is missing, and without it the program is.
    shop.sends_nothing("safe-push", 4).has("model.bin").has("nothing was pushed");
}

#[test]
fn a_value_from_the_projects_secret_files_is_known_under_any_name() {
    let shop = Shop::new();
    shop.sandbox.sh(&format!(
        "echo .env >.gitignore; echo DB_PASSWORD=tRk84mQz-wp2Lx >.env; echo 'connect(\"tRk84mQz-wp2Lx\")' >db.py; {COMMIT}"
    ));
    shop.sends_nothing("safe-push", 3).has("db.py:1").lacks("tRk84");
}
