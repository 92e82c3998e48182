//! Gives each finding its file, and sorts it into the selected ones or the others.

use std::path::Path;

use curbs::git::quoted;

use crate::checkers::Reach;
use crate::finding::{Finding, Severity};
use crate::outcome::Outcome;
use crate::plan::Plan;

/// The part of a [`CheckJob`](crate::job::CheckJob) that decides which findings count.
pub struct Scope<'a> {
    pub dir: &'a Path,
    pub plan: &'a Plan,
    pub reach: Reach,
    pub is_narrowed: bool,
    pub paths_are_uncertain: bool,
}

pub struct Collector<'a> {
    pub scope: Scope<'a>,
    pub outcome: &'a mut Outcome,
}

impl Collector<'_> {
    pub fn add(&mut self, finding: Finding) {
        let files = &self.scope.plan.files;
        let path = files.locate(self.scope.dir, &finding.file).unwrap_or_else(|| finding.file.clone().into());
        if path.starts_with(".curbs") {
            self.outcome.blames_our_records = true;
            return;
        }
        let is_selected = self.scope.is_selected(&finding, &path);
        let (file, check, changed) = (quoted(&path), self.outcome.label.clone(), files.has_changed(&path));
        self.outcome.add(Finding { file, check, changed, ..finding }, is_selected);
    }
}

impl Scope<'_> {
    /// A finding is left out only if it is certainly about another file, and has no bearing on the selected ones.
    fn is_selected(&self, finding: &Finding, path: &Path) -> bool {
        let Plan { files, selection, .. } = self.plan;
        let concerns_other_files = match self.reach {
            Reach::OwnFile => false,
            Reach::Importers => selection.is_about_changes || finding.is_syntax_error(),
            Reach::WholeBuild => true,
        };
        let may_mean_selected = || selection.has_any(Path::new(""), |selected| selected.ends_with(path));
        !self.is_narrowed
            || !files.root.join(path).is_file()
            || selection.includes(path)
            || (concerns_other_files && finding.severity == Severity::Error)
            || (self.paths_are_uncertain && may_mean_selected())
    }
}
