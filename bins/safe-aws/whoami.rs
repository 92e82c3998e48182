//! `safe-aws whoami`

use anyhow::Result;
use curbs::Exit;
use curbs::output::{Page, Report};
use serde::Serialize;
use serde_json::json;

use crate::client::Service;
use crate::fields::Fields;
use crate::session::{Context, Origin, Session};

#[derive(Serialize)]
struct Identity {
    #[serde(flatten)]
    origin: Origin,
    arn: String,
    user_id: String,
}

pub fn run(context: &Context) -> Result<Exit> {
    let session = Session::open(context, &*Service::load("sts")?)?;
    let caller = session.ask("sts", "get-caller-identity", json!({}))?;
    let identity = Identity {
        origin: Origin { account: caller["Account"].optional_text(), ..session.origin() },
        arn: caller["Arn"].text().to_owned(),
        user_id: caller["UserId"].text().to_owned(),
    };
    context.printer.report("Whoami", &identity)
}

impl Report for Identity {
    fn render(&self, page: &mut Page) {
        page.line(format!("{}: {}", self.origin, self.arn));
    }
}
