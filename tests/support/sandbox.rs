//! A scratch home and project, and commands run there with a cleared environment.

use std::ffi::OsStr;
use std::fs;
use std::io::{Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The folder of the built commands.
pub fn bin_dir() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_curbs")).parent().unwrap()
}

pub struct Sandbox {
    _scratch: TempDir,
    pub home: PathBuf,
    /// `home/project`, where commands start.
    pub project: PathBuf,
    /// First on `PATH`, for stub programs.
    pub stubs: PathBuf,
}

impl Sandbox {
    /// An empty project folder.
    pub fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let top = scratch.path().canonicalize().unwrap();
        let (home, project, stubs) = (top.join("home"), top.join("home/project"), top.join("stubs"));
        fs::create_dir_all(&project).unwrap();
        fs::create_dir(&stubs).unwrap();
        let identity = "[user]\nname = Tester\nemail = tester@example.invalid\n[init]\ndefaultBranch = main\n";
        // Newer gits go on maintaining in the background after a commit, which would look like our write.
        fs::write(home.join(".gitconfig"), format!("{identity}[maintenance]\nauto = false\n")).unwrap();
        Self { _scratch: scratch, home, project, stubs }
    }

    /// A repository on `main` with one commit, of `README.md`.
    pub fn repository() -> Self {
        let sandbox = Self::new();
        sandbox.sh("git init -q; echo hello > README.md; git add .; git commit -qm first");
        sandbox
    }

    /// Writes a file, making its folders. The path is relative to the project; `../` is the home.
    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.project.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.project.join(path)).unwrap()
    }

    /// Writes the user's policy.
    pub fn policy(&self, toml: &str) {
        self.write(self.home.join(".config/curbs/policy.toml"), toml);
    }

    /// Puts a shell script on `PATH`.
    pub fn stub(&self, name: &str, script: &str) -> PathBuf {
        // A child writes it: while this process held it open, another test's fork would make it "busy".
        let path = self.stubs.join(name);
        self.command("sh")
            .args(["-c", "cat > \"$0\""])
            .args([&path])
            .stdin(format!("#!/bin/sh\n{script}\n"))
            .run()
            .expect(0);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// Runs a setup script that must succeed, and gives its stdout.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        self.command("bash").args(["-ec", script]).run().expect(0).stdout
    }

    /// Runs a command line, split as a shell would but with no shell.
    pub fn run(&self, line: &str) -> Outcome {
        self.command(line).run()
    }

    /// Prepares a command line, to add arguments, variables or input.
    pub fn command(&self, line: &str) -> Run {
        let words = shlex::split(line).expect("balanced quotes");
        let inherited = std::env::var_os("PATH").unwrap();
        let path = [self.stubs.clone(), bin_dir().into()].into_iter().chain(std::env::split_paths(&inherited));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(&self.project).stdin(Stdio::null()).env_clear();
        Run(command)
            .env("PATH", std::env::join_paths(path).unwrap())
            .env("HOME", &self.home)
            .env("XDG_CONFIG_HOME", self.home.join(".config"))
            .env("XDG_STATE_HOME", self.home.join(".local/state"))
            .env("CLAUDE_CONFIG_DIR", self.home.join(".claude"))
            .env("CODEX_HOME", self.home.join(".codex"))
            .env("CURBS_SYSTEM_ROOT", self.home.with_file_name("system"))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("AWS_EC2_METADATA_DISABLED", "true")
            .env("GIT_AUTHOR_DATE", "2026-01-02T03:04:05Z")
            .env("GIT_COMMITTER_DATE", "2026-01-02T03:04:05Z")
            .env("TZ", "UTC")
    }

    /// Text with the scratch home shown as `~`, for snapshots.
    pub fn scrub(&self, text: &str) -> String {
        text.replace(self.home.to_str().unwrap(), "~")
    }
}

pub struct Run(pub Command);

impl Run {
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.0.args(args);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    pub fn dir(mut self, dir: impl AsRef<Path>) -> Self {
        self.0.current_dir(dir);
        self
    }

    pub fn stdin(mut self, input: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        self.0.stdin(file);
        self
    }

    pub fn run(mut self) -> Outcome {
        let output = self.0.output().unwrap_or_else(|error| panic!("{:?}: {error}", self.0.get_program()));
        Outcome {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
            bytes: output.stdout,
        }
    }
}

pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
    /// Stdout, exactly.
    pub bytes: Vec<u8>,
}

impl Outcome {
    #[track_caller]
    pub fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, code, "wrong exit code; output:\n{}", self.all());
        self
    }

    /// Asserts that stdout or stderr holds `text`.
    #[track_caller]
    pub fn has(self, text: &str) -> Self {
        assert!(self.all().contains(text), "{text:?} is missing from:\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn lacks(self, text: &str) -> Self {
        assert!(!self.all().contains(text), "{text:?} is in:\n{}", self.all());
        self
    }

    pub fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in:\n{}", self.all()))
    }
}
