//! The commands do without Landlock where there is none. These tests keep that from going unnoticed
//! where there is.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use curbs::process::Confinement;

use crate::support::Sandbox;

/// Asks for the version of Landlock, with none of our code or its libraries in between.
const ASK_THE_KERNEL: &str = "
#include <unistd.h>
int main(void) {
#ifdef __linux__
    const int landlock_create_ruleset = 444, version = 1;
    return syscall(landlock_create_ruleset, 0L, 0L, version) < 1;
#else
    return 1;
#endif
}";

/// A git that has been subverted: on `log`, it first tries to write the file `ESCAPE`.
const SUBVERTED_GIT: &str = r#"
#include <fcntl.h>
#include <string.h>
#include <unistd.h>
int main(int count, char **words) {
    for (int at = 1; at < count; at++)
        if (strcmp(words[at], "log") == 0) creat("ESCAPE", 0600);
    return execv("REAL_GIT", words);
}"#;

fn compile(sandbox: &Sandbox, source: &str, program: &Path) {
    sandbox.command("cc -x c - -o").args([program]).stdin(source).run().expect(0);
}

fn kernel_has_landlock() -> bool {
    let sandbox = Sandbox::new();
    compile(&sandbox, ASK_THE_KERNEL, &sandbox.stubs.join("has-landlock"));
    sandbox.run("has-landlock").code == 0
}

#[test]
fn confinement_is_available_exactly_where_the_kernel_has_landlock() {
    assert_eq!(Confinement::available(), kernel_has_landlock());
}

#[test]
fn git_cannot_write_where_the_kernel_has_landlock() {
    let sandbox = Sandbox::repository();
    let escape = sandbox.home.join("escape");
    // A confined git may start only the copy of itself that lies beside its helpers.
    let prefix = sandbox.home.with_file_name("git");
    let real_git = prefix.join("libexec/git-core/git");
    fs::create_dir_all(real_git.parent().unwrap()).unwrap();
    fs::create_dir(prefix.join("bin")).unwrap();
    symlink(Path::new(sandbox.sh("git --exec-path").trim()).join("git"), &real_git).unwrap();
    let source =
        SUBVERTED_GIT.replace("ESCAPE", escape.to_str().unwrap()).replace("REAL_GIT", real_git.to_str().unwrap());
    compile(&sandbox, &source, &prefix.join("bin/git"));
    let log = || sandbox.command("safe-git log").env("PATH", path_with(&prefix.join("bin"))).run();

    log().expect(0).has("first");
    assert_eq!(escape.exists(), !kernel_has_landlock());

    sandbox.policy("git.landlock = false");
    log().expect(0).has("first");
    assert!(escape.exists(), "this test can no longer see an escape");
}

fn path_with(folder: &Path) -> std::ffi::OsString {
    std::env::join_paths([folder, crate::support::bin_dir()]).unwrap()
}
