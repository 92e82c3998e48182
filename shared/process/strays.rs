//! Ends the descendants that left their process group, such as a server that a test started.
//!
//! On Linux this process becomes their parent once their own is gone. Elsewhere they are not found.

use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, waitid, waitpid};

/// Adopts orphans for as long as it lives, and kills them when dropped.
pub(super) struct Strays {
    /// Children that we had before, as after `server & exec quiet-test`.
    spared: Vec<Pid>,
}

impl Strays {
    pub(super) fn adopt() -> Self {
        set_adopting(true);
        Self { spared: children() }
    }

    /// Does what init would for orphans that have exited: a test may be waiting for one to vanish.
    pub(super) fn reap(&self, leader: Pid) {
        if matches!(peek(), Ok(true)) {
            for orphan in children().into_iter().filter(|&child| child != leader) {
                // One that is still running is left for later.
                let _ = waitpid(Some(orphan), WaitOptions::NOHANG);
            }
        }
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        // Each round leaves us the children of the last.
        let end =
            |stray: &Pid| kill_process(*stray, Signal::KILL).and_then(|()| waitpid(Some(*stray), WaitOptions::empty()));
        while children().iter().filter(|child| !self.spared.contains(child)).flat_map(end).count() > 0 {}
        set_adopting(false);
    }
}

/// Whether a child has exited. Fails when there are no children at all.
fn peek() -> Result<bool, Errno> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    waitid(WaitId::All, options).map(|status| status.is_some())
}

fn children() -> Vec<Pid> {
    if peek() == Err(Errno::CHILD) {
        return Vec::new();
    }
    let child = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // After the name, which may hold anything, come the state and the parent.
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        let parent = String::from_utf8_lossy(&stat).rsplit(')').next()?.split_whitespace().nth(1)?.parse().ok()?;
        (Pid::from_raw(parent)? == getpid()).then_some(pid)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}

#[cfg(target_os = "linux")]
fn set_adopting(adopting: bool) {
    // If the kernel refuses, the process group is still ended.
    let _ = rustix::process::set_child_subreaper(adopting.then(getpid));
}

#[cfg(not(target_os = "linux"))]
fn set_adopting(_: bool) {}
