//! `safe-aws configure list-profiles`

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_aws::Format;
use curbs::output::words::count;
use curbs::output::{Page, Report};
use serde::Serialize;

use crate::client::Profiles;
use crate::session::Context;

#[derive(Serialize)]
struct ProfileNames {
    profiles: Vec<String>,
    /// How many more the files have, which `[aws] profiles` does not allow.
    out_of_scope: usize,
}

pub fn run(context: &Context) -> Result<Exit> {
    let all = Profiles::load()?;
    let allowed = all.names().filter(|name| context.rules.check_profile(Some(name)).is_ok());
    let profiles: Vec<_> = allowed.map(str::to_owned).collect();
    let names = ProfileNames { out_of_scope: all.names().count() - profiles.len(), profiles };
    if context.printer.format() == Some(Format::Text) && !context.printer.has_query() {
        return context.printer.lines(&names.profiles.join("\n"));
    }
    context.printer.report("ListProfiles", &names)
}

impl Report for ProfileNames {
    fn render(&self, page: &mut Page) {
        if self.out_of_scope > 0 {
            page.notice(format!("{} outside [aws] profiles not shown", count(self.out_of_scope, "profile")));
        } else if self.profiles.is_empty() {
            page.line("the AWS config files have no profiles");
        }
        page.list("profiles", &self.profiles);
    }
}
