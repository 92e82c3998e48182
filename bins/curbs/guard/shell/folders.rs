//! `cd`, which can fail or go nowhere, and then leaves the next command where the last one ran.

use std::path::Path;

use anyhow::Result;
use brush_parser::ast::{AndOr, AndOrList};
use curbs::policy::guard::programs::Place;

use super::{Shell, Streams};
use crate::guard::step::UNKNOWN;

/// The words by which a script gives up after `||`.
const GIVES_UP: [&str; 7] = ["exit", "return", "continue", "break", "die", "fail", "fatal"];

impl Shell {
    pub(super) fn cd(&mut self, word: &str) {
        let before = self.scope.dir_if_cd_failed.clone().or(self.scope.dir.clone());
        let variable =
            word.strip_prefix("${").and_then(|rest| rest.split_once('}')).filter(|(name, _)| self.is_unset(name));
        self.scope.change_dir(word);
        if word.is_empty() || variable.is_some_and(|(_, below)| below.is_empty()) {
            // `cd ""` succeeds, and stays.
            let remote_home = (self.scope.place == Place::Remote).then(|| Path::new("/home").join(UNKNOWN));
            self.scope.dir_if_cd_failed = before.or(remote_home);
        } else if variable.is_some() || self.scope.dir.as_ref().is_some_and(|dir| self.is_missing(dir)) {
            self.left_by_failing_cd = self.left_by_failing_cd.take().or(before);
        }
    }

    /// Commands joined by `&&` and `||`. What follows them runs even if a `cd` among them failed.
    pub(super) fn chain(&mut self, chain: &AndOrList, streams: &Streams) -> Result<String> {
        let outer = self.left_by_failing_cd.take();
        let printed = chain.iter().map(|(_, pipeline)| self.pipeline(&pipeline.seq, streams)).collect();
        if let Some(dir) = std::mem::replace(&mut self.left_by_failing_cd, outer) {
            // `set -e` overlooks a failure in front of `&&`.
            let stops =
                (self.scope.stops_on_error && chain.additional.is_empty()) || chain.additional.iter().any(gives_up);
            if !stops && !self.in_condition {
                self.scope.dir_if_cd_failed = Some(dir);
            }
        }
        printed
    }

    fn is_unset(&self, name: &str) -> bool {
        !name.starts_with('_') && !self.scope.trusts_variables && std::env::var_os(name).is_none()
    }

    /// Whether a folder is not there now, and no earlier command names it and so may make it.
    pub(super) fn is_missing(&self, dir: &Path) -> bool {
        let Some(name) = dir.file_name().map(|name| name.to_string_lossy()) else { return false };
        let mut commands = self.steps.iter().filter(|step| step.words.first().is_some_and(|word| word != "cd"));
        // A script that holds the `cd`, as after `sh -c`, has its commands among the steps.
        let names_it = |word: &String| word.contains(&*name) && !word.contains("cd ") && !word.contains("pushd ");
        let is_vague = dir.to_string_lossy().contains(UNKNOWN) || name.contains(['*', '?', '$']);
        self.scope.place == Place::Here
            && !is_vague
            && !dir.is_dir()
            && !commands.any(|step| step.words[1..].iter().any(names_it) && !makes_no_folder(&step.words[0]))
    }
}

fn makes_no_folder(program: &str) -> bool {
    ["echo", "printf", "ls", "rm", "test", "["].contains(&program)
}

fn gives_up(link: &AndOr) -> bool {
    let AndOr::Or(pipeline) = link else { return false };
    pipeline.to_string().split(|c: char| !c.is_alphabetic()).any(|word| GIVES_UP.contains(&word))
}
