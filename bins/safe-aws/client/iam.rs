//! IAM policies that allow what the catalogue can call, and no more.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::Result;
use curbs::policy::aws::Rules;
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogue::{Operation, Service};

/// The most characters that a managed policy may have, white space aside.
const LARGEST_POLICY: usize = 6144;

/// The IAM actions of one service's operations.
#[derive(Deserialize)]
struct Grants {
    exact: Vec<String>,
    /// The same, shortened by wildcards that matched no other action when the catalogue was made.
    short: Vec<String>,
    /// Those of each operation that costs money, which are in neither list.
    paid: BTreeMap<String, Vec<String>>,
}

/// Policy documents for `services`: one that names every action if that fits, else as few as
/// wildcards allow. Reads that cost money are there only if `rules` allow them.
pub fn iam_policies(services: &[Rc<Service>], rules: &Rules) -> Result<Vec<Value>> {
    let (mut exact, mut short) = (BTreeSet::new(), BTreeSet::new());
    for service in services {
        let grants: Grants = service.grants.read()?;
        let paid = grants.paid.iter().filter(|(command, _)| rules.allows_paid(&service.name, command));
        let paid = paid.flat_map(|(_, actions)| actions).cloned();
        exact.extend(grants.exact.into_iter().chain(paid.clone()));
        short.extend(grants.short.into_iter().chain(paid));
    }
    let documents = pack(exact);
    Ok(if documents.len() > 1 { pack(short) } else { documents })
}

/// What one call needs. An operation that needs no permission still has to name something.
pub(super) fn session_policy(operation: &Operation) -> Value {
    if operation.actions.is_empty() { allow(&["sts:GetCallerIdentity".into()]) } else { allow(&operation.actions) }
}

fn pack(actions: BTreeSet<String>) -> Vec<Value> {
    let capacity = LARGEST_POLICY - allow(&[]).to_string().len();
    let (mut groups, mut room) = (Vec::<Vec<String>>::new(), 0);
    for action in actions {
        let size = action.len() + r#""","#.len();
        if size > room {
            groups.push(Vec::new());
            room = capacity;
        }
        room -= size;
        if let Some(group) = groups.last_mut() {
            group.push(action);
        }
    }
    groups.iter().map(|actions| allow(actions)).collect()
}

fn allow(actions: &[String]) -> Value {
    json!({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": actions, "Resource": "*"}]})
}
