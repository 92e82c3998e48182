//! Limits the files a child can reach, with Linux's Landlock.

use std::path::PathBuf;
use std::process::{Child, Command};

use anyhow::Result;

/// The files and folders a program may use. Everything else is denied; missing paths are skipped.
#[derive(Clone, Debug, Default)]
pub struct Confinement {
    pub read: Vec<PathBuf>,
    /// May be read and run.
    pub execute: Vec<PathBuf>,
    /// May be read, written, created and removed.
    pub write: Vec<PathBuf>,
}

#[cfg(target_os = "linux")]
impl Confinement {
    /// Whether this kernel can confine a program.
    pub fn available() -> bool {
        use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        strict.handle_access(AccessFs::WriteFile).and_then(Ruleset::create).is_ok()
    }

    pub(super) fn spawn(&self, command: &mut Command) -> Result<Child> {
        // Landlock binds the calling thread and its children, so a short-lived thread takes it on.
        let confined = || {
            self.restrict_this_thread()?;
            Ok(command.spawn()?)
        };
        std::thread::scope(|scope| scope.spawn(confined).join())
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn restrict_this_thread(&self) -> Result<()> {
        use landlock::{
            ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, path_beneath_rules,
        };
        let all = AccessFs::from_all(ABI::V3);
        let read = AccessFs::ReadFile | AccessFs::ReadDir;
        let status = Ruleset::default()
            .handle_access(all)?
            .create()?
            .add_rules(path_beneath_rules(&self.read, read))?
            .add_rules(path_beneath_rules(&self.execute, read | AccessFs::Execute))?
            .add_rules(path_beneath_rules(&self.write, all & !AccessFs::Execute))?
            .restrict_self()?;
        anyhow::ensure!(status.ruleset != RulesetStatus::NotEnforced, "this kernel has no Landlock to confine it with");
        Ok(())
    }
}

#[cfg(not(target_os = "linux"))]
impl Confinement {
    /// Whether this kernel can confine a program.
    pub fn available() -> bool {
        false
    }

    pub(super) fn spawn(&self, _: &mut Command) -> Result<Child> {
        anyhow::bail!("confinement needs Linux")
    }
}
