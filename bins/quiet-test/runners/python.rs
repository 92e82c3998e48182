//! What pytest and unittest share: finding the tests and the project's interpreter.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::process::{self, Spawn};

use super::{file_names, path_with, read, unittest};
use crate::job::TestJob;
use crate::suites::folders;

const PROJECT_FILES: [&str; 6] =
    ["pyproject.toml", "setup.cfg", "setup.py", "tox.ini", "requirements.txt", "requirements-dev.txt"];
/// The files in which pytest may have settings.
pub const PYTEST_CONFIGS: [&str; 5] = ["pyproject.toml", "setup.cfg", "tox.ini", "pytest.ini", "pytest.toml"];
const PYTEST_FILES: [&str; 5] = ["pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml", "conftest.py"];
/// Enough files to tell which framework a project uses.
const SAMPLE: usize = 20;

/// Whether `dir` configures pytest.
pub fn configures_pytest(dir: &Path) -> bool {
    let has_section = |name| {
        ["[tool.pytest", "[tool:pytest]", "[pytest]"].iter().any(|header| read(&dir.join(name)).contains(header))
    };
    PYTEST_FILES[..4].iter().any(|name| dir.join(name).exists())
        || ["pyproject.toml", "setup.cfg", "tox.ini"].into_iter().any(has_section)
}

/// Whether anything in `dir` says that it is tested with pytest.
pub fn mentions_pytest(dir: &Path) -> bool {
    PYTEST_FILES.iter().any(|name| dir.join(name).exists() || dir.join("tests").join(name).exists())
        || PROJECT_FILES.iter().any(|name| read(&dir.join(name)).contains("pytest"))
}

/// Some of the test files of a project in `dir`.
pub fn test_files(dir: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    // A package's tests belong to the project above it.
    if !dir.join("__init__.py").exists() || dir.join(".git").exists() {
        let is_project = PROJECT_FILES.iter().any(|name| dir.join(name).exists());
        collect_test_files(dir, if is_project { 3 } else { 0 }, &mut found);
        let is_own =
            |name: &String| matches!(&name[..], "tests" | "test") || dir.join(name).join("__init__.py").exists();
        for folder in folders(dir).into_iter().filter(|name| !is_project && is_own(name)) {
            collect_test_files(&dir.join(folder), 2, &mut found);
        }
    }
    found
}

fn collect_test_files(dir: &Path, depth: usize, found: &mut Vec<PathBuf>) {
    let is_test = |name: &String| name.ends_with("_test.py") || (name.starts_with("test") && name.ends_with(".py"));
    found.extend(file_names(dir).into_iter().filter(is_test).take(SAMPLE).map(|name| dir.join(name)));
    for folder in if depth > 0 { folders(dir) } else { Vec::new() } {
        if found.len() < SAMPLE && !is_own_project(&dir.join(&folder)) {
            collect_test_files(&dir.join(folder), depth - 1, found);
        }
    }
}

/// pytest in `outer` collects from everywhere below, unless its config narrows that or `inner` is a
/// project with an environment of its own. unittest looks only in packages and in the usual folders.
pub fn collects_from(outer: &Path, inner: &Path) -> bool {
    let top = inner.strip_prefix(outer).ok().and_then(|below| below.iter().next()?.to_str()).unwrap_or_default();
    if !matches!(top, "" | "tests" | "test" | "src") && (unittest::DEFINITION.detect)(outer) {
        return false;
    }
    let is_narrowed = || {
        let configs = PYTEST_CONFIGS.map(|name| read(&outer.join(name)));
        let lists = configs.iter().filter_map(|config| config.split_once("testpaths")).map(|(_, rest)| rest);
        !mentions_pytest(outer)
            || lists.into_iter().any(|list| !list.split([']', '=']).nth(1).unwrap_or_default().contains(top))
    };
    !(is_own_project(inner) && is_narrowed())
}

fn is_own_project(dir: &Path) -> bool {
    ["pyproject.toml", "setup.py", "pytest.ini"].iter().any(|name| dir.join(name).exists())
}

/// Puts a reporter in the job's scratch folder, beside the module that it reports through.
pub fn write_reporter(job: &TestJob<'_, '_>, name: &str, reporter: &str) -> Result<String> {
    job.write_scratch("curbs_events.py", include_str!("reporters/curbs_events.py"))?;
    job.write_scratch(name, reporter)
}

/// The project's Python: the one that its task names, its virtualenv, then uv or Poetry, then the one on `PATH` that has `tool`.
pub fn interpreter(job: &TestJob<'_, '_>, tool: Option<&str>) -> Result<Spawn> {
    if let [program, arguments @ ..] = &job.call.launcher[..] {
        let program = if program.contains('/') { job.dir.join(program) } else { job.find(program)? };
        return Ok(job.command(&program)?.args(arguments));
    }
    if let Some(python) = [".venv", "venv", "env"].iter().find_map(|venv| job.find_above(&format!("{venv}/bin/python")))
    {
        // Tests that run the project's console scripts expect the environment to be active.
        let bin = python.parent().unwrap_or(job.dir);
        let path = path_with([bin.to_owned()])?;
        return Ok(job.command(&python)?.env("PATH", path).env("VIRTUAL_ENV", bin.parent().unwrap_or(bin)));
    }
    for (lock, manager) in [("uv.lock", "uv"), ("poetry.lock", "poetry")] {
        if let Some(manager) = job.find_above(lock).and_then(|_| process::find(manager)) {
            return Ok(job.command(&manager)?.args(["run", "python"]));
        }
    }
    let active = std::env::var_os("VIRTUAL_ENV").map(|venv| Path::new(&venv).join("bin/python"));
    let beside_tool = tool
        .and_then(process::find)
        .and_then(|tool| tool.canonicalize().ok())
        .map(|tool| tool.with_file_name("python3"));
    match active.into_iter().chain(beside_tool).find(|python| python.exists()) {
        Some(python) => job.command(&python),
        None => job.command(&job.find("python3").or_else(|_| job.find("python"))?),
    }
}
