//! Finds the log stream that tells why a task stopped.

use anyhow::{Result, bail};
use serde_json::Value;

use super::failed_container;
use crate::client::error_code;
use crate::fields::{Fields, short_name};
use crate::logs::{last_events, newest_streams};
use crate::session::{Context, Session};
use crate::why::{LOG_LINES, LogEnd};

/// The log of the container that failed in `task`, or else the main container's newest.
pub fn end(context: &Context, session: &Session<'_>, containers: &[Value], task: Option<&Value>) -> Result<LogEnd> {
    let failed = task.and_then(failed_container).map(|container| &container["name"]);
    let logged = containers.iter().filter(|container| container["logConfiguration"]["logDriver"] == "awslogs");
    let Some(container) = logged.min_by_key(|c| (Some(&c["name"]) != failed, c["essential"] == false)) else {
        bail!("no container uses the awslogs driver");
    };
    let options = &container["logConfiguration"]["options"];
    let group = options["awslogs-group"].text();
    if let Some(region) = options["awslogs-region"].optional_text().filter(|region| *region != session.origin().region)
    {
        bail!("{group} is in {region}");
    }
    let prefix = format!("{}/{}/", options["awslogs-stream-prefix"].text(), container["name"].text());
    if let Some(task) = task {
        let stream = format!("{prefix}{}", short_name(task["taskArn"].text()));
        match last_events(session, group, &stream, LOG_LINES) {
            Ok(events) if !events.is_empty() => return Ok(LogEnd::new(context, group, &stream, events)),
            Err(error) if error_code(&error) != Some("ResourceNotFoundException") => return Err(error),
            _ => {}
        }
    }
    let streams = newest_streams(session, group)?;
    let Some(stream) = streams.iter().find(|stream| stream.starts_with(&prefix)).or(streams.first()) else {
        bail!("{group} has no streams");
    };
    Ok(LogEnd::new(context, group, stream, last_events(session, group, stream, LOG_LINES)?))
}
