//! The one line that says what was pushed.

use curbs::output::words::count;
use curbs::output::{Page, Report};
use serde::Serialize;

use crate::history::Movement;
use crate::plan::Plan;

const SHORT_ID: usize = 8;

#[derive(Serialize)]
pub struct Pushed {
    remote: String,
    location: String,
    branch: String,
    old: Option<String>,
    new: String,
    pub movement: Movement,
    dry_run: bool,
    /// How many commits the remote did not have.
    pub commits: usize,
    pub lfs_objects: usize,
    pub upstream_set: bool,
    /// Where to open or see a pull request, if the server said.
    pub link: Option<String>,
    pub notices: Vec<String>,
}

impl Pushed {
    pub fn new(plan: &Plan, location: String, old: Option<&str>, movement: Movement, dry_run: bool) -> Self {
        Self {
            remote: plan.remote.name.clone(),
            location,
            branch: plan.branch.clone(),
            old: old.map(Into::into),
            new: plan.commit.clone(),
            movement,
            dry_run,
            commits: 0,
            lfs_objects: 0,
            upstream_set: false,
            link: None,
            notices: plan.notices.clone(),
        }
    }

    /// `topic 1a2b3c4d..5e6f7a8b to origin`
    pub fn summary(&self) -> String {
        let (old, new) = (short(self.old.as_deref().unwrap_or_default()), short(&self.new));
        let range = match self.movement {
            Movement::UpToDate => new.to_owned(),
            Movement::Created => format!("{new} (new branch)"),
            Movement::FastForward => format!("{old}..{new}"),
            Movement::Forced => format!("{old}...{new} (forced)"),
        };
        format!("{} {range} to {}", self.branch, self.remote)
    }
}

impl Report for Pushed {
    fn render(&self, page: &mut Page) {
        let mut line = if self.movement == Movement::UpToDate {
            format!("{}/{} is up to date at {}", self.remote, self.branch, short(&self.new))
        } else {
            let verb = if self.dry_run { "would push" } else { "pushed" };
            format!("{verb} {}: {}", self.summary(), count(self.commits, "commit"))
        };
        if self.lfs_objects > 0 {
            line += &format!(", {}", count(self.lfs_objects, "LFS object"));
        }
        if self.upstream_set {
            line += "; upstream set";
        }
        if let Some(link) = &self.link {
            line += &format!("; pull request: {link}");
        }
        page.line(line);
        self.notices.iter().for_each(|notice| page.notice(notice));
    }
}

pub fn short(id: &str) -> &str {
    id.get(..SHORT_ID).unwrap_or(id)
}
