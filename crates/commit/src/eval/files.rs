//! Files as the script has left them so far, over the disk as it is now.

use std::fs;
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::state::{Shared, either_text};
use crate::text::{HOLE, NAME, decode};

const MAX_PATH_BYTES: usize = 1024;
const MAX_MESSAGE_BYTES: u64 = 1 << 20;

#[derive(Clone, Default)]
pub struct Files {
    /// What lies below an entry is unknown, unless it has its own.
    written: Shared<Rc<Path>, Rc<str>>,
    /// Whether something has run that could have changed any file.
    disk_is_stale: bool,
}

/// The absolute path that `name` means in `dir`, with links resolved.
pub fn resolve(dir: Option<&Path>, name: &str) -> Option<PathBuf> {
    if name.is_empty() || name.contains(HOLE) {
        return None;
    }
    let name = Path::new(name.strip_prefix(NAME).unwrap_or(name));
    let joined = if name.is_absolute() { name.to_owned() } else { dir?.join(name) };
    if joined.as_os_str().len() > MAX_PATH_BYTES {
        return None;
    }
    let mut path = PathBuf::new();
    for component in joined.components() {
        match component {
            Component::ParentDir => drop(path.pop()),
            other => path.push(other),
        }
    }
    // These would lead to toolrail's own descriptors.
    let is_special = path.starts_with("/dev") || path.starts_with("/proc");
    Some(if is_special { path } else { toolrail_project::real_path(&path) })
}

impl Files {
    pub fn read(&self, path: Option<&Path>) -> Rc<str> {
        let from_disk = |path: &Path| {
            let is_small = self.on_disk(path)?.ok()?.len() <= MAX_MESSAGE_BYTES;
            let bytes = is_small.then(|| toolrail_project::read_file(path))?.ok()?;
            Some(decode(&bytes).into())
        };
        let text =
            path.and_then(|path| self.written.get(path).cloned().or_else(|| from_disk(path)));
        text.unwrap_or_else(|| HOLE.into())
    }

    /// What the disk says of `path`, unless the script may have changed that.
    pub fn on_disk(&self, path: &Path) -> Option<std::io::Result<fs::Metadata>> {
        let is_changed = path.ancestors().any(|above| self.written.contains_key(above));
        let is_special = path.starts_with("/proc") || path.starts_with("/dev/fd");
        (!self.disk_is_stale && !is_changed && !is_special).then(|| fs::metadata(path))
    }

    /// Whether the script has made or changed `path`.
    pub fn has_written(&self, path: &Path) -> bool {
        self.written.contains_key(path)
    }

    /// Replaces a file, or a folder with all that it holds. An unknown path could be any.
    pub fn write(&mut self, path: Option<&Path>, text: &str) {
        let Some(path) = path else { return self.forget_all() };
        let written = self.written.edit();
        let following = written.range::<Path, _>((Bound::Excluded(path), Bound::Unbounded));
        let below: Vec<_> = following
            .map(|(other, _)| Rc::clone(other))
            .take_while(|other| other.starts_with(path))
            .collect();
        below.iter().for_each(|other| drop(written.remove(other)));
        written.insert(path.into(), text.into());
    }

    /// Makes sure that `path` exists, before something is appended to it.
    pub fn create(&mut self, path: &Path) {
        if self.on_disk(path).is_some_and(|found| found.is_err()) {
            self.write(Some(path), "");
        }
    }

    pub fn forget_disk(&mut self) {
        self.disk_is_stale = true;
    }

    /// Forgets what git could change in the repository at `root`.
    pub fn forget_work_tree(&mut self, root: &Path) {
        self.written.edit().retain(|path, _| !path.starts_with(root));
        self.forget_disk();
    }

    pub fn forget_all(&mut self) {
        *self = Self { written: Shared::default(), disk_is_stale: true };
    }

    pub fn count(&self) -> usize {
        self.written.len()
    }

    pub fn merge(&mut self, other: &Self) {
        self.written.merge(&other.written, either_text);
        self.disk_is_stale |= other.disk_is_stale;
    }

    pub fn knows_the_same(&self, other: &Self) -> bool {
        self.disk_is_stale == other.disk_is_stale && *self.written == *other.written
    }
}
