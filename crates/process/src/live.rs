//! The trees that are running now, so that none outlives this process.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use parking_lot::Mutex;

use crate::platform;

type Watcher = Box<dyn Fn(u32, bool) + Send + Sync>;

/// `None` once the process is shutting down.
static LIVE: Mutex<Option<BTreeSet<u32>>> = Mutex::new(Some(BTreeSet::new()));
static WATCHER: OnceLock<Watcher> = OnceLock::new();

/// Calls `watcher(pid, running)` whenever a tree starts or is over.
///
/// A process that is killed cannot clean up, so it tells its parent what to kill. Only the first
/// watcher counts.
pub fn watch_trees(watcher: impl Fn(u32, bool) + Send + Sync + 'static) {
    let _ = WATCHER.set(Box::new(watcher));
}

/// Kills every tree, and each one started from now on. Call it before the process exits.
pub fn kill_all() {
    let mut live = LIVE.lock();
    for pid in live.take().into_iter().flatten() {
        platform::subtrees(pid).into_iter().chain([pid]).for_each(platform::kill_tree);
    }
}

pub(crate) fn add(pid: u32) {
    match LIVE.lock().as_mut() {
        Some(live) => drop(live.insert(pid)),
        None => platform::kill_tree(pid),
    }
    tell(pid, true);
}

pub(crate) fn remove(pid: u32) {
    if let Some(live) = LIVE.lock().as_mut() {
        live.remove(&pid);
    }
    tell(pid, false);
}

fn tell(pid: u32, running: bool) {
    if let Some(watcher) = WATCHER.get() {
        watcher(pid, running);
    }
}
