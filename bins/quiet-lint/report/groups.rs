//! Groups the findings that have one cause, so that each message is said once.

use std::collections::HashMap;
use std::sync::LazyLock;

use curbs::output::words;
use regex::Regex;

use crate::finding::Finding;

/// Up to this many findings that differ in a name are each said in full.
const FEW: usize = 4;
/// A group lists all its places up to this many. A larger one lists those that fit in [`ROOM`] bytes.
const ALL_PLACES: usize = 10;
const ROOM: usize = 90;
/// How many groups of one rule a finding is compared with.
const MAX_COMPARED: usize = 50;

/// A word, or whatever stands between quotes.
static PIECE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"`[^`]*`|"[^"]*"|'[^']*'|\S+"#).expect("the pattern is valid"));

/// Findings of one rule whose messages differ only in a name or a number. The first stands for all.
pub struct Group<'a>(Vec<&'a Finding>);

/// The groups come in the order of their first findings.
pub fn group<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Group<'a>> {
    let (mut alike, mut by_rule) = (Vec::<Vec<(usize, &Finding)>>::new(), HashMap::<_, Vec<(usize, Vec<&str>)>>::new());
    for (order, finding) in findings.into_iter().enumerate() {
        let own = pieces(&finding.message);
        let known = by_rule.entry((finding.severity, &finding.rule, own.len())).or_default();
        let is_alike = |other: &[&str]| differences(&own, other).len() <= (own.len() + 1) / 3;
        match known.iter().rev().take(MAX_COMPARED).find(|(_, other)| is_alike(other)) {
            Some((index, _)) => alike[*index].push((order, finding)),
            None => {
                known.push((alike.len(), own));
                alike.push(vec![(order, finding)]);
            }
        }
    }
    let mut groups: Vec<_> = alike.into_iter().flat_map(split_if_few).collect();
    groups.sort_by_key(|members| members[0].0);
    groups.into_iter().map(|members| Group(members.into_iter().map(|(_, finding)| finding).collect())).collect()
}

/// A few findings stay together only if they say exactly the same.
fn split_if_few(members: Vec<(usize, &Finding)>) -> Vec<Vec<(usize, &Finding)>> {
    if members.len() > FEW {
        return vec![members];
    }
    let mut groups: Vec<Vec<(usize, &Finding)>> = Vec::new();
    for (order, finding) in members {
        let says_the_same =
            |other: &Finding| (&other.message, &other.explanation) == (&finding.message, &finding.explanation);
        match groups.iter_mut().find(|group| says_the_same(group[0].1)) {
            Some(group) => group.push((order, finding)),
            None => groups.push(vec![(order, finding)]),
        }
    }
    groups
}

fn pieces(message: &str) -> Vec<&str> {
    PIECE.find_iter(message).map(|piece| piece.as_str()).collect()
}

fn differences<'t>(own: &[&'t str], other: &[&str]) -> Vec<&'t str> {
    own.iter().zip(other).filter(|(own, other)| own != other).map(|(own, _)| *own).collect()
}

impl Group<'_> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The first finding, then the other places with what differs in each. Also gives how many are left out.
    pub fn text(&self, lists_all: bool) -> (String, usize) {
        let (first, others) = (self.0[0], &self.0[1..]);
        let (usual, mut listed) = (pieces(&first.message), Vec::new());
        let mut room = if lists_all || self.len() <= ALL_PLACES { usize::MAX } else { ROOM };
        for other in others {
            let differing = differences(&pieces(&other.message), &usual).join(" ");
            let entry = format!("{} {}", other.place(), words::clip(&differing, 60)).trim_end().to_owned();
            match room.checked_sub(entry.len() + 2) {
                Some(left) => room = left,
                None if listed.is_empty() => room = 0,
                None => break,
            }
            listed.push(entry);
        }
        let left = others.len() - listed.len();
        let more = format!("\n  {} more: {}{}", others.len(), listed.join(", "), if left > 0 { ", …" } else { "" });
        (first.text() + if others.is_empty() { "" } else { &more }, left)
    }
}
