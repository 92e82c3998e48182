//! A fetch from start to end. With `--wait`, a signal to stop is answered with the state so far.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use curbs::cli::DirFlag;
use curbs::cli::fetch_ci::{CommandLine, Fetch};
use curbs::output::{Output, Progress};
use curbs::policy::Policy;
use curbs::process::StopSignals;
use curbs::{Error, Exit};

use crate::bundle::Bundle;
use crate::checkout::Checkout;
use crate::logs::SavedLogs;
use crate::watch::{self, Found, Wait};
use crate::{assemble, heading, out, target};

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// What the thread that fetches shares with the one that listens for signals.
struct Task {
    request: Fetch,
    dir: DirFlag,
    policy: Policy,
    wait: Wait,
    /// The state at the last poll.
    so_far: Mutex<Option<Bundle>>,
}

pub fn run(CommandLine { cli, fail_fast }: CommandLine, policy: Policy, output: Output) -> Result<Exit> {
    let folder = cli.fetch.out.as_deref().map(|dir| out::Folder::permit(&policy, dir)).transpose()?;
    let seconds = cli.fetch.timeout.filter(|_| cli.fetch.wait).unwrap_or(0);
    let wait = Wait { timeout: Duration::from_secs(seconds.into()), fail_fast };
    let task = Arc::new(Task { request: cli.fetch, dir: cli.dir, policy, wait, so_far: Mutex::default() });
    let bundle = if task.request.wait { fetch_until_stopped(&task)? } else { task.fetch()? };
    if let Some(folder) = folder {
        folder.write(&bundle, &task.policy, output.budget())?;
    }
    output.print(&bundle.fitted(output.budget(), &|bundle| output.size(bundle)))
}

/// An agent's tool kills us soon after its signal, so a request that is under way is not waited for.
fn fetch_until_stopped(task: &Arc<Task>) -> Result<Bundle> {
    let signals = StopSignals::catch()?;
    let (sender, receiver) = mpsc::channel();
    let worker = Arc::clone(task);
    std::thread::spawn(move || drop(sender.send(worker.fetch())));
    loop {
        match receiver.recv_timeout(SIGNAL_CHECK_INTERVAL) {
            _ if signals.have_come() => break,
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => bail!("the fetch ended without an answer"),
        }
    }
    let so_far = task.so_far.lock().unwrap_or_else(PoisonError::into_inner).take();
    so_far.ok_or_else(|| Error::no_answer("told to stop before any run was found").hint("run it again").into())
}

impl Task {
    fn fetch(&self) -> Result<Bundle> {
        let checkout = Checkout::find(&self.policy);
        let targets = target::resolve(&self.request, &self.policy, &checkout)?;
        let checkout = checkout.ok().flatten();
        let program = self.dir.follow_up("fetch-ci");

        let progress = Progress::start("looking for the run");
        let remember = |found: &Found<'_>| {
            let bundle = Bundle { program: program.clone(), ..heading::so_far(found, checkout.as_ref()) };
            *self.so_far.lock().unwrap_or_else(PoisonError::into_inner) = Some(bundle);
        };
        let found = watch::find(&self.policy, targets, checkout.as_ref(), self.wait, &progress, &remember)?;
        progress.set("reading the logs");
        let mut saved_logs = SavedLogs::new(self.policy.project());
        let mut bundle = assemble::bundle(&found, &self.policy, checkout.as_ref(), &mut saved_logs, &self.dir);
        saved_logs.close(&mut bundle);
        Ok(bundle)
    }
}
