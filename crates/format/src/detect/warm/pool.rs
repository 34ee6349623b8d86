//! The running formatters: few of them, one request at a time each, and none for long when idle.

use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};
use parking_lot::Mutex;
use toolrail_process::{Limit, Stop};

use super::Server;

const MAX_SERVERS: usize = 4;

/// A program, and the folder that it is tied to.
type Key = (PathBuf, Option<PathBuf>);
type Slots = Mutex<Vec<Slot>>;

/// Dropping it kills the servers.
#[derive(Debug)]
pub struct Pool {
    /// The most recently used comes last.
    slots: Arc<Slots>,
    pub idle_time: Duration,
}

/// A channel that holds the server between requests, so that a wait for it can end at a limit.
#[derive(Debug)]
struct Slot {
    key: Key,
    used: Instant,
    put: Sender<Option<Server>>,
    take: Receiver<Option<Server>>,
}

/// The sole use of a slot. Whatever `server` holds at the end is kept for the next request.
pub(super) struct Turn {
    pub server: Option<Server>,
    put: Sender<Option<Server>>,
}

impl Default for Pool {
    fn default() -> Self {
        Self { slots: Arc::default(), idle_time: Duration::from_secs(10 * 60) }
    }
}

impl Pool {
    pub(super) fn turn(&self, key: Key, limit: &Limit) -> Result<Turn, Stop> {
        let mut slots = self.slots.lock();
        if slots.is_empty() {
            let (slots, idle_time) = (Arc::downgrade(&self.slots), self.idle_time);
            let _ = thread::Builder::new().spawn(move || stop_idle(&slots, idle_time));
        }
        let mut slot = match slots.iter().position(|slot| slot.key == key) {
            Some(at) => slots.remove(at),
            None => Slot::empty(key),
        };
        slot.used = Instant::now();
        let (put, take) = (slot.put.clone(), slot.take.clone());
        slots.push(slot);
        let evicted = (slots.len() > MAX_SERVERS).then(|| slots.remove(0));
        drop((slots, evicted));
        Ok(Turn { server: limit.receive(&take)?.flatten(), put })
    }
}

impl Slot {
    fn empty(key: Key) -> Self {
        let (put, take) = bounded(1);
        let _ = put.send(None);
        Self { key, used: Instant::now(), put, take }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        // If the slot was dropped meanwhile, so is the server.
        let _ = self.put.try_send(self.server.take());
    }
}

/// Ends when no slot is left.
fn stop_idle(slots: &Weak<Slots>, idle_time: Duration) {
    loop {
        thread::sleep(idle_time / 4);
        let Some(slots) = slots.upgrade() else { return };
        let mut slots = slots.lock();
        slots.retain(|slot| slot.used.elapsed() < idle_time || slot.take.is_empty());
        if slots.is_empty() {
            return;
        }
    }
}
