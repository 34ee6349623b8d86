//! How long a caller is willing to wait.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, TryRecvError, at, bounded, never, select_biased};
use parking_lot::Mutex;

/// A flag that one thread raises and others wait on. Clones share the flag.
#[derive(Clone, Debug)]
pub struct Cancel {
    // Dropping the sender wakes every receiver at once.
    sender: Arc<Mutex<Option<Sender<Infallible>>>>,
    receiver: Receiver<Infallible>,
}

impl Default for Cancel {
    fn default() -> Self {
        let (sender, receiver) = bounded(0);
        Self { sender: Arc::new(Mutex::new(Some(sender))), receiver }
    }
}

impl Cancel {
    /// Raises the flag.
    pub fn cancel(&self) {
        self.sender.lock().take();
    }

    /// Whether the flag is up.
    pub fn is_cancelled(&self) -> bool {
        self.receiver.try_recv() == Err(TryRecvError::Disconnected)
    }
}

/// Why a wait ended without its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The deadline passed.
    TimedOut,
    /// The [`Cancel`] token was raised.
    Cancelled,
}

/// A deadline and a cancellation token. The default never ends a wait.
#[derive(Clone, Debug, Default)]
pub struct Limit {
    /// When to give up.
    pub deadline: Option<Instant>,
    /// Gives up early.
    pub cancel: Cancel,
}

impl Limit {
    /// Ends `timeout` from now, or when `cancel` is raised.
    pub fn new(timeout: Duration, cancel: &Cancel) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), cancel: cancel.clone() }
    }

    /// Ends `timeout` from now.
    pub fn after(timeout: Duration) -> Self {
        Self::new(timeout, &Cancel::default())
    }

    /// Waits for the channel's next message, or `None` once its senders are gone.
    pub fn receive<T>(&self, channel: &Receiver<T>) -> Result<Option<T>, Stop> {
        let deadline = self.deadline.map_or_else(never, at);
        select_biased! {
            recv(channel) -> message => Ok(message.ok()),
            recv(self.cancel.receiver) -> _ => Err(Stop::Cancelled),
            recv(deadline) -> _ => Err(Stop::TimedOut),
        }
    }
}
