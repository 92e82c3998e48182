//! A project's own tasks: the targets of make, the recipes of just, the tasks of mise and the scripts of a package.
//!
//! Their files are only read. A task that is a plain list of commands can be taken apart into [`Step`]s.
//! Anything else, such as a pipe or a variable that a program computes, leaves the task whole.

mod just;
mod make;
mod mise;
mod outline;
pub mod package;
pub mod search;
mod shell;
mod steps;

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::{encoding, files};
pub use steps::{Step, Steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Make,
    Just,
    Mise,
    /// npm, pnpm, yarn or bun.
    Package,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    pub tool: Tool,
    /// The folder to start it in.
    pub dir: PathBuf,
    pub name: String,
}

/// What a task's file says that it does.
#[derive(Default)]
struct Body {
    /// The names of the tasks that run first, and of those that run last.
    before: Vec<String>,
    after: Vec<String>,
    variables: Vec<(String, String)>,
    /// Where it runs, from the task's folder.
    dir: PathBuf,
    /// Each of these has a shell of its own.
    scripts: Vec<String>,
}

impl Task {
    /// The task called `name`, if `tool` has one in `dir`.
    pub fn find(tool: Tool, dir: &Path, name: &str) -> Option<Self> {
        let exists = match tool {
            Tool::Make => make::has(dir, name),
            Tool::Just => just::has(dir, name),
            Tool::Mise => mise::has(dir, name),
            Tool::Package => package::script(dir, name).is_some(),
        };
        exists.then(|| Self { tool, dir: dir.to_owned(), name: name.to_owned() })
    }

    /// The program and arguments that run it.
    pub fn command(&self) -> Vec<String> {
        let start = match self.tool {
            Tool::Make => vec!["make"],
            Tool::Just => vec!["just"],
            Tool::Mise => vec!["mise", "run"],
            Tool::Package => match package::manager(&self.dir) {
                // `bun test` is bun's own runner, whatever the script says.
                manager if self.name == "test" && manager != "bun" => vec![manager],
                manager => vec![manager, "run"],
            },
        };
        start.into_iter().chain([self.name.as_str()]).map(String::from).collect()
    }

    /// `make test`.
    pub fn label(&self) -> String {
        self.command().join(" ")
    }

    /// The commands that it comes to, with those of the tasks that it calls. `None` if they cannot be run one by one.
    pub fn steps(&self) -> Option<Steps> {
        Steps::of(self)
    }

    /// The words of each command that it and the tasks that it calls seem to have. Unlike
    /// [`steps`](Self::steps) this reads any task, but only roughly: it is for looking at, never for running.
    pub fn outline(&self) -> Vec<Vec<String>> {
        outline::of(self).1
    }

    /// Itself, and the tasks that it seems to call.
    pub fn called(&self) -> Vec<Task> {
        let mut tasks = outline::of(self).0;
        tasks.extend(self.steps().into_iter().flat_map(|steps| steps.tasks));
        tasks
    }

    fn body(&self) -> Option<Body> {
        match self.tool {
            Tool::Make => make::body(&self.dir, &self.name),
            Tool::Just => just::body(&self.dir, &self.name),
            Tool::Mise => mise::body(&self.dir, &self.name),
            Tool::Package => package::body(&self.dir, &self.name),
        }
    }
}

/// A project's small text file, or nothing if it cannot be read. The tool that owns it will say why.
pub fn read(path: &Path) -> String {
    const LIMIT: u64 = 4 << 20;
    let mut bytes = Vec::new();
    if let Ok(Some(file)) = files::open(path) {
        let _ = file.take(LIMIT).read_to_end(&mut bytes);
    }
    encoding::decode(&bytes).into_owned()
}

/// The first of `names` that is in `dir`, with its continued lines joined.
fn read_first(dir: &Path, names: &[&str]) -> String {
    let path = names.iter().map(|name| dir.join(name)).find(|path| path.is_file());
    path.map(|path| read(&path)).unwrap_or_default().replace("\r\n", "\n").replace("\\\n", " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps of the `test` task in a file, each as `DIR: VARIABLES TEXT`.
    fn steps(tool: Tool, file: &str, text: &str) -> Option<String> {
        let dir = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(dir.path().join(file).parent().unwrap()).unwrap();
        std::fs::write(dir.path().join(file), text).unwrap();
        let spell = |step: &Step| {
            let variables: String = step.variables.iter().map(|(name, value)| format!("[{name}={value}] ")).collect();
            let folder = step.dir.strip_prefix(dir.path()).unwrap().iter().map(|name| format!("{}: ", name.display()));
            format!("{}{variables}{}", folder.collect::<String>(), step.words.join(" "))
        };
        let steps = Task::find(tool, dir.path(), "test").expect("the task exists").steps()?;
        Some(steps.list.iter().map(spell).collect::<Vec<_>>().join("; "))
    }

    #[test]
    fn make() {
        for (text, expected) in [
            ("test:\n\t@echo 'a (b)'\n\tgo test \\\n\t  ./... # all\n", Some("go test ./...")),
            (
                "GO ?= go\nF = -a\nF += ${G}\nG := -b\ntest: ## help\r\n\t$(GO) test $(F) $(UNSET_1)",
                Some("go test -a -b"),
            ),
            ("export A := 1\ntest: lint\n\tcd x && t\n\tu\nlint:\n\tl\n", Some("[A=1] l; x: [A=1] t; [A=1] u")),
            ("test: a b\na: c\n\t$(MAKE) d\nb: c\nc:\n\tc\nd: ; d\n", Some("c; d")),
            ("test: bin/tool\n\tt\nbin/tool:\n\tbuild\n", Some("make bin/tool; t")),
            ("test: gen\n\tt\ngen:\n\ta | b\n", Some("make gen; t")),
            ("test: export A = 1\ntest:\n\tt\n", None),
            ("P = $(shell ls)\ntest:\n\tt $(P)\n", None),
            ("ifdef CI\nF = -a\nendif\ntest:\n\tt $(F)\n", None),
            ("include x.mk\ntest:\n\tt $(UNSET_1)\n", None),
            ("A = $(A)\ntest:\n\tt $(A)\n", None),
            ("test:\n\tt | tee log\n", None),
            ("test:\n\t-t\n", None),
        ] {
            assert_eq!(steps(Tool::Make, "Makefile", text).as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn just() {
        for (text, expected) in [
            (
                "f := '-a'\nexport A := \"1\"\n# doc\ntest *args: lint && end\n  @t {{f}} {{ args }}\n\nlint:\n  l\nend:\n  e",
                Some("[A=1] l; [A=1] t -a; [A=1] e"),
            ),
            ("[group('x')]\n@test path='./...':\n\tt {{path}}\n", Some("t ./...")),
            ("test:\n  #!/usr/bin/env python\n  t\n", None),
            ("set dotenv-load\ntest:\n  t\n", None),
            ("[working-directory: 'a']\ntest:\n  t\n", None),
            ("f := `ls`\ntest:\n  t {{f}}\n", None),
            ("test name:\n  t\n", None),
        ] {
            assert_eq!(steps(Tool::Just, "justfile", text).as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn mise() {
        for (file, text, expected) in [
            ("mise.toml", "[env]\nA = 1\n[tasks]\ntest = 't'", Some("[A=1] t")),
            (
                ".mise.toml",
                "[tasks.test]\ndepends = ['a:b']\ndir = 'x'\nrun = ['t', 'u']\n[tasks.'a:b']\nrun = 'a'",
                Some("a; x: t; x: u"),
            ),
            ("mise-tasks/test", "#!/bin/sh\n#MISE description='x'\nset -eu\nt \"$@\"\n", Some("t")),
            ("mise.toml", "[env]\n_.file = '.env'\n[tasks]\ntest = 't'", None),
            ("mise.toml", "[tasks.test]\nrun = 't {{arg()}}'", None),
        ] {
            assert_eq!(steps(Tool::Mise, file, text).as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn package() {
        let text = r#"{"scripts":{"pretest":"a","test":"npm run unit && yarn odd","unit":"t 2>&1","odd":"b || c"}}"#;
        assert_eq!(steps(Tool::Package, "package.json", text).unwrap(), "a; t; yarn odd");
        assert_eq!(steps(Tool::Package, "package.json", r#"{"scripts":{"test":"npm test"}}"#).unwrap(), "npm test");
    }
}
