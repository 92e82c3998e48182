//! A simple command's assignments, words and redirections.

use std::sync::Arc;

use anyhow::Result;
use brush_parser::ast::{
    Assignment, AssignmentName, AssignmentValue, CommandPrefixOrSuffixItem as Item, IoFileRedirectKind as Kind,
    IoFileRedirectTarget as Target, IoRedirect, SimpleCommand,
};
use curbs::policy::guard::Destination;

use super::words::ITEM_END;
use super::{Shell, Streams, files};
use crate::guard::step::{Access, DOWNLOAD, Effect, UNKNOWN};

const DECLARES: [&str; 5] = ["export", "declare", "typeset", "local", "readonly"];
const LOADS_VARIABLES: [&str; 4] = ["env", "eval", "source", "."];
const PRINTS: [&str; 4] = ["echo", "printf", "cat", "diff"];

impl Shell {
    pub(super) fn simple(&mut self, command: &SimpleCommand, streams: &Streams) -> Result<String> {
        let name = command.word_or_name.as_ref().map_or("", |word| word.value.as_str());
        let prefix = command.prefix.iter().flat_map(|prefix| &prefix.0);
        let suffix = command.suffix.iter().flat_map(|suffix| &suffix.0);
        let substituted = match name {
            _ if DECLARES.contains(&name) || LOADS_VARIABLES.contains(&name) => streams.to(Destination::Environment),
            _ if PRINTS.contains(&name) => streams.clone(),
            _ => streams.to(Destination::Argument),
        };

        self.inherited.clear();
        let mut words = if name.is_empty() { Vec::new() } else { self.fields(name, &substituted)? };
        for item in suffix.clone() {
            match item {
                Item::AssignmentWord(assignment, _) if DECLARES.contains(&name) => self.assign(assignment, streams)?,
                Item::Word(word) | Item::AssignmentWord(_, word) => {
                    words.extend(self.fields(&word.value, &substituted)?)
                }
                Item::ProcessSubstitution(_, group) => {
                    let printed = self.subshell(|shell| shell.lists([&group.list], &substituted))?;
                    words.push(if printed.trim() == DOWNLOAD { DOWNLOAD } else { UNKNOWN }.into());
                }
                Item::IoRedirect(_) => {}
            }
        }
        let inherited = std::mem::take(&mut self.inherited);
        let words: Arc<[String]> = words.into();

        let redirects = prefix.clone().chain(suffix).filter_map(|item| match item {
            Item::IoRedirect(redirect) => Some(redirect),
            _ => None,
        });
        let streams = self.redirect(redirects, &words, streams)?;
        let expanded = [&inherited[..], &self.inherited, &self.scope.expanded_outside].concat();
        if ["echo", "printf"].contains(&name) {
            inherited.into_iter().try_for_each(|name| self.record(&words, streams.output, Effect::Print(name)))?;
        }

        // Assignments in front of a command last only as long as it does.
        let outer = (!words.is_empty() && command.prefix.is_some()).then(|| self.scope.variables.clone());
        for item in prefix {
            if let Item::AssignmentWord(assignment, _) = item {
                self.assign(assignment, &streams)?;
            }
        }
        let expanded_before = std::mem::replace(&mut self.scope.expanded_outside, expanded);
        let printed = self.run(&words, &streams)?;
        self.scope.expanded_outside = expanded_before;
        if let Some(outer) = outer.filter(|_| name != "read") {
            self.scope.variables = outer;
        }
        Ok(printed)
    }

    fn assign(&mut self, assignment: &Assignment, streams: &Streams) -> Result<()> {
        let streams = streams.to(Destination::Environment);
        let (AssignmentName::VariableName(name) | AssignmentName::ArrayElementName(name, _)) = &assignment.name;
        let mut value = self.scope.variable(name).filter(|_| assignment.append).unwrap_or_default();
        match &assignment.value {
            AssignmentValue::Scalar(word) => value += &self.text(&word.value, &streams)?,
            AssignmentValue::Array(items) => {
                for (_, word) in items {
                    value = value + ITEM_END + &self.fields(&word.value, &streams)?.join(ITEM_END);
                }
            }
        }
        self.scope.set(name, &value);
        Ok(())
    }

    /// Records the files that redirections open, and gives the streams that the command is left with.
    pub(super) fn redirect<'a>(
        &mut self,
        redirects: impl Iterator<Item = &'a IoRedirect>,
        words: &Arc<[String]>,
        outer: &Streams,
    ) -> Result<Streams> {
        let mut streams = outer.clone();
        let mut opened = Vec::new();
        for redirect in redirects {
            match redirect {
                IoRedirect::HereDocument(_, here) if here.requires_expansion => {
                    streams.input = self.document(&here.doc.value, &outer.to(Destination::Argument))?.into();
                }
                IoRedirect::HereDocument(_, here) => streams.input = here.doc.value.as_str().into(),
                IoRedirect::HereString(_, word) => {
                    streams.input = self.text(&word.value, &outer.to(Destination::Argument))?.into();
                }
                IoRedirect::File(_, Kind::Read, Target::Filename(word)) => {
                    streams.input = UNKNOWN.into();
                    opened.push((Access::Read, self.text(&word.value, outer)?));
                }
                IoRedirect::File(_, kind, Target::ProcessSubstitution(_, group)) => {
                    let printed = self.subshell(|shell| shell.lists([&group.list], outer))?;
                    if matches!(kind, Kind::Read) {
                        streams.input = printed.into();
                    }
                }
                IoRedirect::File(_, _, Target::Filename(word)) | IoRedirect::OutputAndError(word, _) => {
                    let file = self.text(&word.value, outer)?;
                    if !matches!(redirect, IoRedirect::File(Some(2..), ..)) {
                        streams.output = files::destination(&file);
                    }
                    let keeps_content = matches!(
                        redirect,
                        IoRedirect::File(_, Kind::Append | Kind::ReadAndWrite, _) | IoRedirect::OutputAndError(_, true)
                    );
                    opened.push((if keeps_content { Access::Write } else { Access::Overwrite }, file));
                }
                IoRedirect::File(_, _, Target::Duplicate(word)) => {
                    let file = self.text(&word.value, outer)?;
                    opened.extend(file.contains(['/', '.']).then_some((Access::Write, file)));
                }
                IoRedirect::File(_, _, Target::Fd(_)) => {}
            }
        }
        opened.iter().try_for_each(|(access, file)| self.touch(words, streams.output, *access, file))?;
        Ok(streams)
    }
}

/// Whether a command takes a secret on its input, as `docker login --password-stdin` does.
pub fn reads_password(command: &SimpleCommand) -> bool {
    let mut items = command.suffix.iter().flat_map(|suffix| &suffix.0);
    items.any(|item| matches!(item, Item::Word(word) if ["--password-stdin", "--with-token"].contains(&&*word.value)))
}
