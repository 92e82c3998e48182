//! Finds what curbs has installed when the record does not say: after settings were copied from
//! another machine, or in a clone of a project.

use std::path::Path;

use anyhow::Result;
use curbs::agents::{Agent, Scope};
use curbs::policy::Policy;

use super::edit::{Edits, Wanted};
use super::record::Install;
use super::{Options, layout, plan};
use crate::agents::adapter;
use crate::hooks::{self, Hook};

/// Adds to `install` each agent, and each of its files, that holds curbs' entries and is not in it.
pub fn adopt(install: &mut Install, scope: Scope, policy: &Policy) -> Result<()> {
    let root = policy.project().root();
    for agent in Agent::ALL {
        let Some(options) = options_in_files(agent, scope, root)? else { continue };
        let mcp = install.agents.entry(agent.program().into()).or_insert(options).mcp;
        // The stop hook has a form for each choice, and the server's settings may be the user's own.
        let Options { require_tests, require_lint, .. } = options;
        let possible = Options { require_tests, require_lint, mcp, ..Options::ALL };
        let mut targets = layout::targets(agent, scope, possible, policy)?;
        if scope == Scope::User {
            targets.push(layout::user_policy(Wanted::Keys(Vec::new()))?);
        }
        for target in targets {
            // A file that cannot be read is reported when it is about to be edited.
            let Ok(Some(text)) = plan::read(&target.path) else { continue };
            let mut edits = Edits::default();
            if !install.knows(&target.path)? && edits.adopt(&text, &target.wanted) {
                *install.edits(&target.path)? = edits;
                let outermost = if scope == Scope::Project { root.to_owned() } else { curbs::files::home()? };
                let folders = target.path.ancestors().skip(1).filter(|folder| folder.starts_with(&outermost));
                install.folders.extend(folders.filter(|folder| *folder != outermost).map(Path::to_owned));
            }
        }
    }
    Ok(())
}

/// The options that an agent's files show, or `None` if curbs is not in them.
fn options_in_files(agent: Agent, scope: Scope, root: &Path) -> Result<Option<Options>> {
    let adapter = adapter(agent);
    let handlers = adapter.read_hooks(&agent.hooks_file(scope, root)?).unwrap_or_default();
    let has = |hook: Hook| handlers.iter().any(|handler| Hook::run_by(&handler.entry) == Some(hook));
    if !has(hooks::GUARD) && !adapter.has_our_rules(scope, root)? {
        return Ok(None);
    }
    let mut options = adapter.options_in_settings(scope, root)?;
    hooks::note_options(&mut options, has);
    Ok(Some(options))
}
