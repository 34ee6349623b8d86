//! Requests in flight: cancelling them, and knowing when one is stuck.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use toolrail_process::Cancel;

/// What any request may take, beyond the waits that it declares.
const USUAL_PATIENCE: Duration = Duration::from_secs(60);

/// One request's view of its own run.
#[derive(Debug)]
pub struct Task {
    pub cancel: Cancel,
    started: Instant,
    patience: Mutex<Duration>,
}

impl Default for Task {
    fn default() -> Self {
        Self {
            cancel: Cancel::default(),
            started: Instant::now(),
            patience: Mutex::new(USUAL_PATIENCE),
        }
    }
}

impl Task {
    /// Declares a wait that the person's settings allow.
    pub fn allow(&self, wait: Duration) {
        let mut patience = self.patience.lock();
        *patience = patience.saturating_add(wait);
    }
}

#[derive(Debug, Default)]
pub struct Tasks {
    running: Mutex<HashMap<u64, Arc<Task>>>,
    one_ended: Condvar,
}

impl Tasks {
    pub fn begin(&self, id: u64) -> Arc<Task> {
        Arc::clone(self.running.lock().entry(id).or_default())
    }

    pub fn end(&self, id: u64) {
        self.running.lock().remove(&id);
        self.one_ended.notify_all();
    }

    pub fn cancel(&self, id: u64) {
        if let Some(task) = self.running.lock().get(&id) {
            task.cancel.cancel();
        }
    }

    pub fn any_is_stuck(&self) -> bool {
        self.running.lock().values().any(|task| task.started.elapsed() > *task.patience.lock())
    }

    /// Cancels them all, and waits up to `grace` for them to undo what they had begun.
    pub fn wind_up(&self, grace: Duration) {
        let mut running = self.running.lock();
        running.values().for_each(|task| task.cancel.cancel());
        self.one_ended.wait_while_for(&mut running, |running| !running.is_empty(), grace);
    }
}
