//! Watches a running child: reads its output, keeps its deadline, and ends its process group.

use std::io::PipeReader;
use std::ops::ControlFlow;
use std::process::Child;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::strays::Strays;
use super::{Ending, Sink, Stream};

/// How often a silent child is checked on.
const CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// How long a pipe may stay open after the child exits, held by a process that it leaked.
const PIPE_WAIT: Duration = Duration::from_millis(200);
/// The time between SIGTERM and SIGKILL, in which a test runner ends the groups it started.
const GRACE: Duration = Duration::from_secs(2);

/// A child in its own group does not get our signals, so while one runs we catch them for it.
struct Signals {
    children: Mutex<usize>,
    idle: Arc<AtomicBool>,
    caught: Arc<AtomicBool>,
}

static SIGNALS: LazyLock<std::io::Result<Signals>> = LazyLock::new(|| {
    let signals = Signals { children: Mutex::new(0), idle: Arc::new(true.into()), caught: Arc::default() };
    for signal in [SIGTERM, SIGINT, SIGHUP] {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&signals.idle))?;
        signal_hook::flag::register(signal, Arc::clone(&signals.caught))?;
    }
    Ok(signals)
});

/// Catches termination signals for as long as it lives.
pub(super) struct Watch {
    signals: &'static Signals,
    interruptible: bool,
    strays: Option<Strays>,
}

impl Watch {
    pub(super) fn begin(interruptible: bool, ends_strays: bool) -> Result<Self> {
        let signals = SIGNALS.as_ref().map_err(|error| anyhow!("cannot watch for signals: {error}"))?;
        let watch = Self { signals, interruptible, strays: ends_strays.then(Strays::adopt) };
        watch.count_children(1);
        Ok(watch)
    }

    pub(super) fn supervise(
        self,
        child: Child,
        pipes: Vec<(Stream, PipeReader)>,
        deadline: Duration,
        is_cancelled: Option<&AtomicBool>,
        sink: Sink<'_>,
    ) -> Result<Ending> {
        let mut group = Group { child, pipes, buffer: Vec::with_capacity(1 << 16), pause: Duration::from_micros(20) };
        let started = Instant::now();
        let ending = loop {
            if group.read_output(sink)?.is_break() {
                return Ok(Ending::Stopped);
            } else if let Some(status) = group.child.try_wait()? {
                break Ending::Exited(status);
            } else if (self.interruptible && self.was_interrupted())
                || is_cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed))
            {
                break Ending::Interrupted;
            } else if started.elapsed() >= deadline {
                break Ending::TimedOut;
            } else if let Some(strays) = &self.strays {
                strays.reap(Pid::from_child(&group.child));
            }
        };
        let exited = matches!(ending, Ending::Exited(_));
        if !exited {
            group.signal(Signal::TERM);
        }
        // What is already in a pipe is read however long the sink takes over it.
        let (ended, limit) = (Instant::now(), if exited { PIPE_WAIT } else { GRACE });
        let mut reads = 0;
        while !group.pipes.is_empty() && (ended.elapsed() < limit || reads < 2) {
            if group.read_output(sink)?.is_break() {
                return Ok(Ending::Stopped);
            }
            reads += 1;
        }
        Ok(ending)
    }

    pub(super) fn was_interrupted(&self) -> bool {
        self.signals.caught.load(Ordering::Relaxed)
    }

    fn count_children(&self, change: isize) {
        let mut children = self.signals.children.lock().unwrap_or_else(PoisonError::into_inner);
        *children = children.saturating_add_signed(change);
        self.signals.idle.store(*children == 0, Ordering::SeqCst);
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        drop(self.strays.take());
        self.count_children(-1);
    }
}

/// A child, its process group and its open pipes. Dropping it kills whatever is left.
struct Group {
    child: Child,
    pipes: Vec<(Stream, PipeReader)>,
    buffer: Vec<u8>,
    pause: Duration,
}

impl Group {
    /// Waits briefly for output, and hands one read of each ready pipe to `sink`.
    fn read_output(&mut self, sink: Sink<'_>) -> Result<ControlFlow<()>> {
        if self.pipes.is_empty() {
            // An exit is imminent, unless the child closed its pipes early.
            std::thread::sleep(self.pause);
            self.pause = CHECK_INTERVAL.min(self.pause * 2);
            return Ok(ControlFlow::Continue(()));
        }
        let mut fds: Vec<_> = self.pipes.iter().map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN)).collect();
        match poll(&mut fds, Some(&Timespec::try_from(CHECK_INTERVAL)?)) {
            Ok(0) | Err(Errno::INTR) => return Ok(sink(Stream::Stdout, &[])),
            ready => ready?,
        };
        let ready: Vec<_> = (0..fds.len()).filter(|&index| !fds[index].revents().is_empty()).collect();
        for index in ready.into_iter().rev() {
            let (stream, pipe) = &self.pipes[index];
            self.buffer.clear();
            match rustix::io::read(pipe, spare_capacity(&mut self.buffer))? {
                0 => drop(self.pipes.remove(index)),
                _ if sink(*stream, &self.buffer).is_break() => return Ok(ControlFlow::Break(())),
                _ => {}
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn signal(&self, signal: Signal) {
        // It fails only when the group is already gone.
        let _ = kill_process_group(Pid::from_child(&self.child), signal);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::KILL);
        let _ = self.child.wait();
    }
}
