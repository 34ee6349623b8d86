//! What differs between operating systems.

#[cfg(target_os = "linux")]
mod inotify;

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

#[cfg(target_os = "linux")]
pub use inotify::Watcher;

/// Elsewhere, events come late, so every folder is looked at instead.
#[cfg(not(target_os = "linux"))]
#[derive(Debug, Default)]
pub struct Watcher {}

#[cfg(not(target_os = "linux"))]
impl Watcher {
    pub fn watch(&mut self, _watched: &Path, _label: &Path) -> bool {
        false
    }

    pub fn touched(&mut self) -> Option<Vec<std::path::PathBuf>> {
        None
    }
}

/// When a file last changed, by a clock that `cp -p` and `mv` cannot set back where there is one.
#[cfg(unix)]
pub fn change_time(metadata: &Metadata) -> SystemTime {
    use std::os::unix::fs::MetadataExt;
    let (seconds, nanoseconds) = (metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH + std::time::Duration::new(seconds, nanoseconds)
}

#[cfg(not(unix))]
pub fn change_time(metadata: &Metadata) -> SystemTime {
    metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH)
}

/// Whether `path` belongs to root, to this user or to the owner of `peer`.
#[cfg(unix)]
pub fn has_trusted_owner(path: &Path, peer: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let owner = |path: &Path| path.symlink_metadata().ok().map(|metadata| metadata.uid());
    let us = rustix::process::geteuid().as_raw();
    owner(path).is_some_and(|user| user == 0 || user == us || Some(user) == owner(peer))
}

#[cfg(not(unix))]
pub fn has_trusted_owner(_path: &Path, _peer: &Path) -> bool {
    true
}
