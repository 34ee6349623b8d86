//! Linux queues an event before the call that caused it returns, so an empty queue proves that
//! nothing changed.

use std::collections::HashMap;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::io::Errno;

/// ext4, XFS, Btrfs, tmpfs, overlayfs, ZFS and F2FS. A shared one can change without an event.
const LOCAL_FILE_SYSTEMS: [u32; 7] =
    [0xEF53, 0x5846_5342, 0x9123_683E, 0x0102_1994, 0x794C_7630, 0x2FC1_2FC1, 0xF2F5_2010];

/// Knows which folders were touched.
#[derive(Debug, Default)]
pub struct Watcher {
    queue: Option<OwnedFd>,
    labels: HashMap<i32, Vec<PathBuf>>,
}

impl Watcher {
    /// Reports changes in `watched` as `label`. Returns whether that can be relied on.
    pub fn watch(&mut self, watched: &Path, label: &Path) -> bool {
        let is_local = rustix::fs::statfs(watched)
            .is_ok_and(|system| LOCAL_FILE_SYSTEMS.contains(&(system.f_type as u32)));
        if self.queue.is_none() {
            self.queue = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok();
        }
        let Some(queue) = self.queue.as_ref().filter(|_| is_local) else { return false };
        let events = WatchFlags::MODIFY
            | WatchFlags::ATTRIB
            | WatchFlags::CREATE
            | WatchFlags::DELETE
            | WatchFlags::MOVE
            | WatchFlags::DELETE_SELF
            | WatchFlags::MOVE_SELF;
        let Ok(watch) = inotify::add_watch(queue, watched, events) else { return false };
        let labels = self.labels.entry(watch).or_default();
        if !labels.iter().any(|known| known == label) {
            labels.push(label.to_owned());
        }
        true
    }

    /// The folders touched since the last call, or `None` if any may have been.
    pub fn touched(&mut self) -> Option<Vec<PathBuf>> {
        // The folders below one that moved get no event of their own.
        let unsure = ReadFlags::QUEUE_OVERFLOW | ReadFlags::MOVE_SELF | ReadFlags::UNMOUNT;
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let mut reader = inotify::Reader::new(self.queue.as_ref()?, &mut buffer);
        let (mut touched, mut is_sure, mut last) = (Vec::new(), true, None);
        loop {
            let event = match reader.next() {
                Ok(event) => event,
                Err(error) => return (is_sure && error == Errno::AGAIN).then_some(touched),
            };
            let flags = event.events();
            is_sure &= !flags.intersects(unsure)
                && !flags.contains(ReadFlags::ISDIR | ReadFlags::MOVED_FROM);
            if last.replace(event.wd()) != Some(event.wd()) {
                touched.extend(self.labels.get(&event.wd()).into_iter().flatten().cloned());
            }
            if flags.contains(ReadFlags::IGNORED) {
                self.labels.remove(&event.wd());
            }
        }
    }
}
