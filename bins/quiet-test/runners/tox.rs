//! tox, with a plugin of ours that gives our pytest plugin to each of its environments.

use std::path::Path;

use anyhow::Result;
use curbs::job::reason;
use curbs::process;

use super::{Definition, Language, Picks, events, pytest, python, read, script};
use crate::job::TestJob;

pub const DEFINITION: Definition =
    Definition { language: Language::Python, detect, picks: Some(Picks::TestsOnly), run };

/// tox builds environments, which takes time and the network. So where pytest is at hand, that is run.
fn detect(dir: &Path) -> bool {
    let has_environment = [".venv", "venv", "env", "uv.lock", "poetry.lock"].iter().any(|name| dir.join(name).exists());
    let has_pytest = || has_environment || process::find("pytest").is_some();
    settings(dir).is_some() && process::find("tox").is_some() && (!has_pytest() || python::test_files(dir).is_empty())
}

/// The settings that tox's environments share.
fn settings(dir: &Path) -> Option<String> {
    let headers = ["[testenv]", "[env_run_base]", "[tool.tox.env_run_base]"];
    ["tox.ini", "tox.toml", "setup.cfg", "pyproject.toml"].iter().find_map(|name| {
        let config = read(&dir.join(name));
        let (_, rest) = headers.iter().find_map(|header| config.split_once(header))?;
        rest.split("\n[").next().map(String::from)
    })
}

/// Whether tox is set up to do more than call pytest.
pub fn does_more(dir: &Path) -> bool {
    settings(dir).is_some_and(|settings| {
        let sets_variables = settings.contains("setenv") || settings.contains("set_env");
        let commands = settings.split_once("commands").map_or("", |(_, rest)| rest);
        let is_continued = |(index, line): &(usize, &str)| *index == 0 || line.starts_with([' ', '\t']);
        let lines = commands
            .lines()
            .enumerate()
            .take_while(is_continued)
            .map(|(_, line)| line.trim_matches([' ', '\t', '=', '[']));
        sets_variables
            || lines.filter(|line| !line.is_empty()).any(|line| !line.contains("pytest") && !line.contains("unittest"))
    })
}

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let search_path = pytest::write_plugin(job)?;
    job.write_scratch("curbs_tox.py", include_str!("reporters/curbs_tox.py"))?;
    // tox loads the plugins of every distribution that is on its search path.
    std::fs::create_dir(job.scratch.join("curbs_tox-0.dist-info"))?;
    job.write_scratch("curbs_tox-0.dist-info/METADATA", "Metadata-Version: 2.1\nName: curbs-tox\nVersion: 0\n")?;
    job.write_scratch("curbs_tox-0.dist-info/entry_points.txt", "[tox]\ncurbs = curbs_tox\n")?;
    let arguments = pytest::own_arguments(job);
    job.write_scratch("pytest-arguments.json", &serde_json::to_string(&arguments)?)?;
    let own = [".venv", "venv", "env"].iter().find_map(|venv| job.find_above(&format!("{venv}/bin/tox")));
    let spawn =
        job.command(&own.map_or_else(|| job.find("tox"), Ok)?)?.env("PYTHONPATH", search_path).env("NO_COLOR", "1");
    let (finish, has_report) = events::run(job, spawn.args(&job.call.arguments), true)?;
    let has_results = has_report || job.tally.faults() + job.tally.passed + job.tally.running.len() > 0;
    // Its last lines have the result of each environment, such as `  lint: FAIL code 1 (0.2 seconds)`.
    let results = finish.tail.lines().filter_map(|line| line.strip_prefix("  ")?.split_once(": "));
    for (environment, result) in results.filter(|(environment, _)| !environment.contains(' ')) {
        let is_explained = job.tally.failures.iter().any(|(id, _)| id.unit.as_deref() == Some(environment));
        if result.starts_with("SKIP") {
            job.tally.not_run.push(format!("tox's environment {environment}, which it skipped"));
        } else if result.starts_with("FAIL code") && has_report && !is_explained && job.tally.errors.is_empty() {
            let said = last_output(&finish.tail, environment).unwrap_or(result);
            job.tally.failed_check(reason(format!("tox's environment {environment}"), said));
        }
    }
    if has_results {
        job.conclude("tox", &finish, has_report);
    } else if job.selection.picks() && finish.status.is_some_and(|status| status.success()) {
        job.tally.problem("tox did not run pytest, so no test could be picked");
    } else {
        script::judge_by_status(job, "tox", &finish);
    }
    Ok(())
}

/// What the command that failed an environment printed, up to tox's line about its status.
fn last_output<'a>(log: &'a str, environment: &str) -> Option<&'a str> {
    let status = log.rfind(&format!("\n{environment}: exit "))?;
    let command = log[..status].rfind(&format!("{environment}: commands"))?;
    Some(log[command..status].split_once('\n')?.1)
}
