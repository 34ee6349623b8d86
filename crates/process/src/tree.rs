//! One child process and its descendants.

use std::convert::Infallible;
use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded};

use crate::{Cancel, Limit, Stop, live, platform};

/// How long a killed process gets to disappear.
const KILL_WAIT: Duration = Duration::from_secs(2);
const GRACE_POLL: Duration = Duration::from_millis(10);

/// How a process ended by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It exited with this code.
    Code(i32),
    /// A signal ended it; the number is missing when the system did not say.
    Signal(Option<i32>),
}

/// A running child with everything that it started. Dropping it kills them all.
#[derive(Debug)]
pub struct Tree {
    /// The child's input, if piped.
    pub stdin: Option<ChildStdin>,
    /// The child's output, if piped.
    pub stdout: Option<ChildStdout>,
    /// The child's error output, if piped.
    pub stderr: Option<ChildStderr>,
    pid: u32,
    ending: Arc<OnceLock<Ending>>,
    ended: Receiver<Infallible>,
    exited: Cancel,
    released: bool,
}

impl Tree {
    /// Starts `command` as the root of a tree of its own.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        platform::isolate(command);
        let mut child = command.spawn()?;
        live::add(child.id());
        let (ended_sender, ended) = bounded(0);
        let tree = Self {
            stdin: child.stdin.take(),
            stdout: child.stdout.take(),
            stderr: child.stderr.take(),
            pid: child.id(),
            ending: Arc::default(),
            ended,
            exited: Cancel::default(),
            released: false,
        };
        let (ending, exited) = (Arc::clone(&tree.ending), tree.exited.clone());
        thread::Builder::new().spawn(move || {
            let _ = ending.set(child.wait().map_or(Ending::Signal(None), platform::ending));
            exited.cancel();
            drop(ended_sender);
        })?;
        Ok(tree)
    }

    /// The root's process ID.
    pub fn pid(&self) -> u32 {
        self.pid
    }

    /// How the root ended, or `None` while it runs.
    pub fn ending(&self) -> Option<Ending> {
        self.ending.get().copied()
    }

    /// A flag that goes up when the root ends, for [`drain`](crate::drain).
    pub fn exited(&self) -> Cancel {
        self.exited.clone()
    }

    /// Waits for the root to end. It keeps running if the limit comes first.
    pub fn wait(&self, limit: &Limit) -> Result<Ending, Stop> {
        limit.receive(&self.ended)?;
        Ok(self.ending().unwrap_or(Ending::Signal(None)))
    }

    /// Lets other work on the machine go first.
    pub fn lower_priority(&self) {
        platform::lower_priority(self.pid);
    }

    /// Kills the whole tree. Returns whether the root is confirmed gone.
    pub fn kill(&self) -> bool {
        self.roots().into_iter().for_each(platform::kill_tree);
        self.wait(&Limit::after(KILL_WAIT)).is_ok()
    }

    /// Asks the tree to end, then kills what is left after `grace`. Returns as [`Tree::kill`].
    pub fn terminate(&self, grace: Duration) -> bool {
        let (started, mut roots) = (Instant::now(), self.roots());
        roots.iter().copied().for_each(platform::ask_tree_to_end);
        while !roots.is_empty() && started.elapsed() < grace {
            thread::sleep(GRACE_POLL);
            roots.retain(|root| platform::tree_is_alive(*root));
        }
        roots.into_iter().for_each(platform::kill_tree);
        self.kill()
    }

    /// The root and, while it runs, the descendants that have left its tree for their own.
    fn roots(&self) -> Vec<u32> {
        let others = self.ending().is_none().then(|| platform::subtrees(self.pid));
        others.into_iter().flatten().chain([self.pid]).collect()
    }

    /// Lets go of the tree, so that its background processes live on.
    pub fn release(mut self) {
        self.released = true;
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        if !self.released {
            self.kill();
        }
        live::remove(self.pid);
    }
}
