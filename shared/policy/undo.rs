//! `[undo]`: whether the hook keeps snapshots, and how much of them. Only the user's policy has this table.

use std::num::NonZeroU16;
use std::time::Duration;

use serde::Deserialize;

use super::Policy;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub enabled: bool,
    max_file_mb: Option<NonZeroU16>,
    max_store_mb: Option<NonZeroU16>,
    keep_days: Option<NonZeroU16>,
}

impl Settings {
    /// The size in bytes of the largest file that a snapshot holds.
    pub fn max_file(&self) -> u64 {
        or_default(self.max_file_mb, 32) << 20
    }

    /// The size in bytes to which one project's store is pruned.
    pub fn max_store(&self) -> u64 {
        or_default(self.max_store_mb, 2048) << 20
    }

    /// How long steps and their snapshots are kept.
    pub fn max_age(&self) -> Duration {
        Duration::from_hours(24 * or_default(self.keep_days, 14))
    }
}

fn or_default(setting: Option<NonZeroU16>, default: u16) -> u64 {
    setting.map_or(default, NonZeroU16::get).into()
}

impl Policy {
    #[doc(hidden)]
    pub fn undo(&self) -> Settings {
        self.user.undo
    }
}
