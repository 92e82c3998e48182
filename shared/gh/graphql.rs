//! Checks that a GraphQL query starts at a repository in scope, and stays in it.
//!
//! From a repository, fields lead to users, to their repositories and so to all of GitHub. A query
//! may follow only the fields that are listed here. gh gets the checked document, printed anew.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use graphql_parser::query::{self, Definition, OperationDefinition, Selection};
use serde_json::Value;

use super::api::{self, Fields};
use super::read::Shape;
use super::scope::Scope;
use super::{Plan, mutation};
use crate::Error;
use crate::policy::ci::CiRepository;

pub(super) type Document<'a> = query::Document<'a, String>;
pub(super) type Field<'a> = query::Field<'a, String>;
pub(super) type SelectionSet<'a> = query::SelectionSet<'a, String>;
pub(super) type Variable<'a> = query::VariableDefinition<'a, String>;

/// The key under which each `diffHunk` gets its file's path, so that a secret file's can be withheld.
pub const HUNK_PATH: &str = "curbsPathOfHunk";

/// Fields that only hold the items of a list.
const WRAPPERS: &str = "nodes edges node pageInfo";
/// Fields that stay in the repository.
const INSIDE: &str = "pullRequest pullRequests issue issues issueOrPullRequest discussion discussions discussionCategories \
    category answer comments replies replyTo reviews latestReviews latestOpinionatedReviews pullRequestReview reviewThreads \
    reviewRequests files commits commit originalCommit mergeCommit potentialMergeCommit parents history statusCheckRollup \
    status contexts checkSuite checkSuites checkRuns checkRunCountsByState statusContextCountsByState annotations location \
    start end steps workflowRun workflow labels label milestone milestones timelineItems reactions reactionGroups \
    autoMergeRequest mergeQueue mergeQueueEntry release releases latestRelease releaseAssets tag tagCommit ref refs baseRef \
    defaultBranchRef branchProtectionRule branchProtectionRules requiredStatusChecks refUpdateRule languages \
    primaryLanguage licenseInfo issueType subIssuesSummary deployments latestStatus";
/// Fields that may lead to a file's content.
const GIT_OBJECTS: &str = "object target";
/// Fields that lead to people and to other repositories. Only their plain values may be read.
const OUTSIDE: &str = "author authors committer user users actor editor creator owner assignee assignees participants \
    mergedBy resolvedBy enabledBy requestedReviewer reactors app repository headRepository headRepositoryOwner \
    baseRepository headRef parent subIssues source subject closer closingIssuesReferences closedByPullRequestsReferences \
    associatedPullRequests";

/// How far a selection is from the repository.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Level {
    Root,
    Inside,
    GitObject,
    Outside,
}

pub(super) fn plan(scope: &Scope, mut fields: Fields) -> Result<Plan> {
    let Some(Value::String(source)) = fields.remove("query") else {
        bail!(Error::usage("GraphQL needs a query").hint("give it as -f query='…'"));
    };
    // With one operation, its name chooses nothing.
    fields.remove("operationName");
    let unreadable = |error: query::ParseError| Error::usage(error.to_string().trim().replace('\n', "; "));
    let mut document: Document = query::parse_query(&source).map_err(unreadable)?;
    let mut operations = document.definitions.iter().filter_map(|definition| match definition {
        Definition::Operation(operation) => Some(operation),
        Definition::Fragment(_) => None,
    });
    let (declared, selections) = match (operations.next(), operations.next()) {
        (Some(OperationDefinition::SelectionSet(selections)), None) => (&[][..], selections),
        (Some(OperationDefinition::Query(query)), None) => (&query.variable_definitions[..], &query.selection_set),
        (Some(OperationDefinition::Mutation(mutation)), None) => {
            let variables = Variables { declared: &mutation.variable_definitions, given: &fields };
            return mutation::plan(scope, &mutation.selection_set, &variables).map(Plan::Write);
        }
        _ => bail!(Error::refused("a GraphQL document must hold one query or one mutation")),
    };
    let variables = Variables { declared, given: &fields };
    let mut walk = Walk { scope, document: &document, variables, seen: HashSet::new(), repositories: Vec::new() };
    walk.selections(selections, Level::Root)?;
    let repository = walk.repositories.pop().ok_or_else(|| not_rooted("the query"))?;

    for definition in &mut document.definitions {
        add_hunk_paths(match definition {
            Definition::Operation(OperationDefinition::Query(query)) => &mut query.selection_set,
            Definition::Operation(OperationDefinition::SelectionSet(selections)) => selections,
            Definition::Fragment(fragment) => &mut fragment.selection_set,
            Definition::Operation(_) => continue,
        });
    }
    let start = vec!["graphql".to_owned(), format!("--raw-field=query={document}")];
    api::read(scope.request, repository, start, &fields, Shape::Api).map(Plan::Read)
}

pub(super) struct Variables<'a, 'q> {
    declared: &'a [Variable<'q>],
    given: &'a Fields,
}

impl<'q> Variables<'_, 'q> {
    /// An argument's value as JSON, with its variables filled in.
    pub fn resolve(&self, value: &query::Value<'q, String>) -> Value {
        match value {
            query::Value::String(text) => text.as_str().into(),
            query::Value::Object(fields) => {
                fields.iter().map(|(key, field)| (key.clone(), self.resolve(field))).collect()
            }
            // gh sets this one itself, from each page of the answer.
            query::Value::Variable(name) if name != "endCursor" => self.given.get(name).cloned().unwrap_or_else(|| {
                let default = self
                    .declared
                    .iter()
                    .find(|variable| variable.name == *name)
                    .and_then(|it| it.default_value.as_ref());
                match default {
                    Some(query::Value::String(text)) => text.as_str().into(),
                    _ => Value::Null,
                }
            }),
            _ => Value::Null,
        }
    }

    /// The value of a field's argument, which must be there once.
    pub fn argument(&self, field: &Field<'q>, name: &str) -> Value {
        let mut given = field.arguments.iter().filter(|(key, _)| key == name);
        match (given.next(), given.next()) {
            (Some((_, value)), None) => self.resolve(value),
            _ => Value::Null,
        }
    }
}

struct Walk<'a, 'q> {
    scope: &'a Scope<'a>,
    document: &'a Document<'q>,
    variables: Variables<'a, 'q>,
    /// Each fragment is checked once at each level, which also ends a cycle.
    seen: HashSet<(&'a str, Level)>,
    repositories: Vec<CiRepository>,
}

impl<'a, 'q> Walk<'a, 'q> {
    fn selections(&mut self, set: &'a SelectionSet<'q>, level: Level) -> Result<()> {
        const MAX_FRAGMENTS: usize = 100;
        for selection in &set.items {
            match selection {
                Selection::Field(field) => self.field(field, level)?,
                Selection::InlineFragment(fragment) => self.selections(&fragment.selection_set, level)?,
                Selection::FragmentSpread(spread) if self.seen.insert((&spread.fragment_name, level)) => {
                    ensure!(
                        self.seen.len() <= MAX_FRAGMENTS,
                        Error::usage(format!("the query uses over {MAX_FRAGMENTS} fragments"))
                    );
                    for definition in &self.document.definitions {
                        if let Definition::Fragment(fragment) = definition
                            && fragment.name == spread.fragment_name
                        {
                            self.selections(&fragment.selection_set, level)?;
                        }
                    }
                }
                Selection::FragmentSpread(_) => {}
            }
        }
        Ok(())
    }

    fn field(&mut self, field: &'a Field<'q>, level: Level) -> Result<()> {
        let name = field.name.as_str();
        let is_in = |list: &str| list.split(' ').any(|listed| listed == name);
        let hides_a_hunk = field.alias.as_deref().is_some_and(|alias| name == "diffHunk" || alias == HUNK_PATH);
        ensure!(
            !hides_a_hunk,
            Error::refused("with this alias, a secret file's diffHunk could not be withheld").hint("drop it")
        );
        ensure!(
            name != "tempCloneToken" && !(name == "text" && level == Level::GitObject),
            Error::refused(format!("`{name}` may be a secret"))
                .hint("read a file with `safe-gh api repos/OWNER/NAME/contents/PATH`")
        );
        let below = match level {
            Level::Root if name == "repository" => {
                let (owner, name) = (self.variables.argument(field, "owner"), self.variables.argument(field, "name"));
                let unknown =
                    || Error::usage("`repository` needs its owner and name, as text or as variables that are given");
                let (owner, name) = owner.as_str().zip(name.as_str()).ok_or_else(unknown)?;
                self.repositories.push(self.scope.owned_by(owner, name)?);
                Level::Inside
            }
            Level::Root if is_in("rateLimit __typename") => Level::Outside,
            Level::Root => bail!(not_rooted(&format!("`{name}`"))),
            _ if field.selection_set.items.is_empty() || is_in(WRAPPERS) => level,
            Level::Inside | Level::GitObject if is_in(INSIDE) => level,
            Level::Inside | Level::GitObject if is_in(GIT_OBJECTS) => Level::GitObject,
            Level::Inside | Level::GitObject if is_in(OUTSIDE) => Level::Outside,
            // With arguments, `repository` is any that a user owns.
            Level::Outside if is_in("user owner author repository") && field.arguments.is_empty() => Level::Outside,
            _ => bail!(
                Error::refused(format!("`{name}` is not known to stay within the repository there"))
                    .hint("leave it out, or start another query at repository(owner:, name:)")
            ),
        };
        self.selections(&field.selection_set, below)
    }
}

fn not_rooted(what: &str) -> Error {
    Error::refused(format!("{what} does not start at a repository")).hint(
        "start at repository(owner:, name:); `safe-gh feedback` shows review threads, and `safe-gh search` searches",
    )
}

fn add_hunk_paths(set: &mut SelectionSet<'_>) {
    let mut path = None;
    for selection in &mut set.items {
        match selection {
            Selection::Field(field) if field.name == "diffHunk" => {
                let (alias, name) = (Some(HUNK_PATH.to_owned()), "path".to_owned());
                path = Some(Field { alias, name, directives: Vec::new(), ..field.clone() });
            }
            Selection::Field(field) => add_hunk_paths(&mut field.selection_set),
            Selection::InlineFragment(fragment) => add_hunk_paths(&mut fragment.selection_set),
            Selection::FragmentSpread(_) => {}
        }
    }
    set.items.extend(path.map(Selection::Field));
}
