//! `safe-aws s3 ls`, in the AWS CLI's lines.

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_aws::{Format, Ls};
use curbs::output::words::count;
use curbs::output::{self, Page, Report};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use crate::call::{more_notice, paging};
use crate::client::Operation;
use crate::fields::Fields;
use crate::session::{Context, Origin, Session};

#[derive(Serialize)]
struct Listing<'a> {
    #[serde(flatten)]
    origin: Origin,
    /// Absent for the list of buckets.
    path: Option<String>,
    prefixes: Vec<String>,
    entries: Vec<Entry>,
    more: Option<String>,
    /// Whether it lacks entries before or after these.
    #[serde(skip)]
    is_part: bool,
    #[serde(skip)]
    has_failed: bool,
    #[serde(skip)]
    flags: &'a Ls,
}

/// A bucket, or an object with its size.
#[derive(Serialize)]
struct Entry {
    name: String,
    time: Option<Timestamp>,
    size: Option<u64>,
}

pub fn ls(context: &Context, flags: &Ls) -> Result<Exit> {
    let path = flags.path.as_deref().map(|path| path.strip_prefix("s3://").unwrap_or(path)).filter(|p| !p.is_empty());
    let (bucket, prefix) = path.map_or(("", ""), |path| path.split_once('/').unwrap_or((path, "")));
    let (command, parameters) = match path {
        None => ("list-buckets", json!({})),
        Some(_) if flags.recursive => ("list-objects-v2", json!({ "Bucket": bucket, "Prefix": prefix })),
        Some(_) => ("list-objects-v2", json!({ "Bucket": bucket, "Prefix": prefix, "Delimiter": "/" })),
    };
    let operation = Operation::find("s3api", command)?;
    let session = Session::open(context, &operation.service)?;

    // One level is shown without the folder that holds it.
    let folder = prefix.rfind('/').filter(|_| !flags.recursive).map_or("", |end| &prefix[..=end]);
    let name = |key: &Value| key.text().strip_prefix(folder).unwrap_or(key.text()).to_owned();
    let bucket =
        |bucket: &Value| Entry { name: name(&bucket["Name"]), time: bucket["CreationDate"].time(), size: None };
    let object = |o: &Value| Entry { name: name(&o["Key"]), time: o["LastModified"].time(), size: o["Size"].as_u64() };
    let mut listing = Listing {
        origin: session.origin(),
        path: path.map(|path| format!("s3://{path}")),
        prefixes: Vec::new(),
        entries: Vec::new(),
        more: None,
        is_part: false,
        has_failed: false,
        flags,
    };
    // A total needs every page.
    let room = context.room_for_pages().filter(|_| !flags.summarize);
    let answer = session.pages(&operation, &parameters, &paging(context), |part| {
        let part = std::mem::replace(part, json!({}));
        let list = |key: &str| part[key].items().iter();
        listing.prefixes.extend(list("CommonPrefixes").map(|common| name(&common["Prefix"])));
        listing.entries.extend(list("Buckets").map(bucket).chain(list("Contents").map(object)));
        Ok(room.is_none_or(|room| listing.lines().map(|line| line.len()).sum::<usize>() < room))
    })?;
    listing.origin = session.origin();
    listing.more = more_notice(context, &answer);
    listing.is_part = listing.more.is_some() || context.paging.starting_token.is_some();
    listing.has_failed = answer.failure.is_some();
    if context.printer.format() == Some(Format::Text) && !context.printer.has_query() {
        context.printer.lines(&listing.lines().chain(listing.summary()).map(|line| line + "\n").collect::<String>())?;
        listing.more.iter().for_each(|more| output::warn(&format!("[{more}]")));
        return Ok(listing.exit());
    }
    let exit = context.printer.report("Ls", &listing)?;
    if !context.printer.is_compact() {
        listing.more.iter().for_each(|more| output::warn(&format!("[{more}]")));
    }
    Ok(exit)
}

impl Listing<'_> {
    fn lines(&self) -> impl Iterator<Item = String> {
        let entry = |Entry { name, time, size }: &Entry| {
            let time = time.map(|time| time.strftime("%F %T").to_string()).unwrap_or_default();
            let size = size.map(|size| format!(" {:>10}", self.size(size))).unwrap_or_default();
            format!("{time:19}{size} {name}")
        };
        let prefixes = self.prefixes.iter().map(|prefix| format!("{:>30} {prefix}", "PRE"));
        prefixes.chain(self.entries.iter().map(entry)).map(|line| line.replace('\n', "\\n"))
    }

    fn summary(&self) -> Option<String> {
        let total = self.size(self.entries.iter().filter_map(|entry| entry.size).sum());
        let objects = self.entries.len();
        self.flags.summarize.then(|| {
            if self.is_part {
                format!(
                    "\nno total, as this is only a part of the list. Its {} come to {total}",
                    count(objects, "object")
                )
            } else {
                format!("\nTotal Objects: {objects}\n   Total Size: {total}")
            }
        })
    }

    fn size(&self, bytes: u64) -> String {
        match bytes {
            _ if !self.flags.human_readable => bytes.to_string(),
            1 => "1 Byte".to_owned(),
            0..1024 => format!("{bytes} Bytes"),
            _ => {
                let scaled = (1..).map(|power| bytes as f64 / 1024f64.powi(power));
                let mut sizes = scaled.zip(["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"]);
                let (size, unit) = sizes.find(|(size, _)| size.round() < 1024.0).unwrap_or_default();
                format!("{size:.1} {unit}")
            }
        }
    }
}

impl Report for Listing<'_> {
    fn render(&self, page: &mut Page) {
        let Self { origin, prefixes, entries, .. } = self;
        self.more.iter().for_each(|more| page.notice(more));
        self.summary().iter().for_each(|summary| page.next_step(summary));
        let so_far = if self.more.is_some() { " so far" } else { "" };
        page.line(match &self.path {
            Some(path) => format!(
                "{origin}: {} and {}{so_far} at {path}",
                count(entries.len(), "object"),
                count(prefixes.len(), "folder")
            ),
            None => format!("{origin}: {}{so_far}", count(entries.len(), "bucket")),
        });
        page.list("entries", self.lines());
    }

    /// As in the AWS CLI, a prefix that matches nothing is a "no", and an empty bucket is not.
    fn exit(&self) -> Exit {
        if self.has_failed {
            return Exit::NoAnswer;
        }
        let has_prefix = self.path.iter().any(|path| path["s3://".len()..].trim_end_matches('/').contains('/'));
        if has_prefix && self.prefixes.is_empty() && self.entries.is_empty() { Exit::No } else { Exit::Done }
    }
}
