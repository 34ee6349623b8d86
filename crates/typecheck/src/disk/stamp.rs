//! A cheap way to see that a file or folder has not changed.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::platform::change_time;

/// File times are rounded to a kernel tick, or on some file systems to two seconds.
const FINE_TICK: Duration = Duration::from_millis(50);
const COARSE_TICK: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default)]
pub struct Stamp {
    state: Option<(SystemTime, u64)>,
    /// Taken so soon after a change that another one could leave the same time.
    is_fresh: bool,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let state = fs::metadata(path).ok().map(|file| (change_time(&file), file.len()));
        let is_fresh = state.is_some_and(|(changed, _)| {
            let since_epoch = changed.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            let tick = if since_epoch.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
            changed.elapsed().unwrap_or_default() < tick
        });
        Self { state, is_fresh }
    }

    pub fn exists(&self) -> bool {
        self.state.is_some()
    }

    pub fn bytes(&self) -> usize {
        self.state.map_or(0, |(_, bytes)| bytes as usize)
    }

    pub fn differs(&self, later: &Self) -> bool {
        self.state != later.state
    }

    /// Whether only the content can tell if something changed.
    pub fn may_differ(&self, later: &Self) -> bool {
        self.is_fresh || self.differs(later)
    }
}
