//! Full copies of cut output: private, and pruned by age and total size.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, mem};

use tempfile::NamedTempFile;

use crate::{FullCopy, format_size, platform};

const PREFIX: &str = "cut-";
const SUFFIX: &str = ".log";
const RANDOM_CHARS: usize = 8;
/// What a small file is taken to occupy. It bounds the number of copies, and so the cost of
/// pruning.
const SMALLEST_COPY: u64 = 256 << 10;
/// Output up to this size waits in memory until it is known to be cut.
const HELD_BYTES: usize = 1 << 20;

/// A folder of full copies. Nothing is touched until a copy is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Store {
    /// The folder, which is made with mode 0700.
    pub folder: PathBuf,
    /// Copies older than this are removed.
    pub max_age: Duration,
    /// What earlier copies may take up when a new one is begun.
    pub max_total_bytes: u64,
    /// Output larger than this is not saved, so that an endless stream cannot fill the disk.
    pub max_copy_bytes: u64,
}

impl Default for Store {
    /// The user's own folder in the system's temp folder.
    fn default() -> Self {
        let folder = env::temp_dir().join(platform::folder_name());
        Self::at(std::path::absolute(&folder).unwrap_or(folder))
    }
}

impl Store {
    /// A store in `folder` that keeps 256 MB of copies for 7 days, and none over 2 GB.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            max_age: Duration::from_secs(7 * 24 * 60 * 60),
            max_total_bytes: 256 << 20,
            max_copy_bytes: 2 << 30,
        }
    }

    fn begin_copy(&self) -> io::Result<NamedTempFile> {
        platform::make_private_folder(&self.folder)?;
        self.prune()?;
        let mut names = tempfile::Builder::new();
        names.prefix(PREFIX).rand_bytes(RANDOM_CHARS).suffix(SUFFIX);
        let file = names.tempfile_in(&self.folder)?;
        // Tells other cutters that the copy is still being written. Not every file system locks.
        let _ = file.as_file().try_lock();
        Ok(file)
    }

    /// Keeps the newest copies that fit. One huge copy thus does not push out the small ones.
    fn prune(&self) -> io::Result<()> {
        let mut copies: Vec<_> = fs::read_dir(&self.folder)?
            .flatten()
            .filter(|entry| entry.file_name().to_str().is_some_and(is_copy_name))
            .filter_map(|entry| {
                let found = entry.metadata().ok().filter(fs::Metadata::is_file)?;
                Some((found.modified().ok()?, found.len().max(SMALLEST_COPY), entry.path()))
            })
            .collect();
        copies.sort_unstable_by_key(|(modified, ..)| Reverse(*modified));
        let mut room = self.max_total_bytes;
        for (modified, size, path) in copies {
            if size <= room && modified.elapsed().unwrap_or_default() <= self.max_age {
                room -= size;
            } else if !is_being_written(&path) {
                // Another cutter may have removed it first.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

fn is_copy_name(name: &str) -> bool {
    let random = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
    random.is_some_and(|random| random.len() == RANDOM_CHARS)
}

fn is_being_written(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}

/// The full copy while output arrives. Its file is removed unless [`Draft::keep`] is called.
#[derive(Debug)]
pub(crate) enum Draft {
    Writing { store: Store, held: Vec<u8>, file: Option<NamedTempFile>, size: u64 },
    Settled(FullCopy),
}

impl Draft {
    pub fn new(store: Store) -> Self {
        Self::Writing { store, held: Vec::new(), file: None, size: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.write(bytes, HELD_BYTES);
    }

    /// Writes what is still held, and says where the copy is.
    pub fn complete(&mut self) -> FullCopy {
        self.write(&[], 0);
        match self {
            Self::Writing { file: Some(file), .. } => FullCopy::Saved(file.path().to_owned()),
            Self::Writing { file: None, .. } => FullCopy::None,
            Self::Settled(copy) => copy.clone(),
        }
    }

    pub fn keep(self) {
        if let Self::Writing { file: Some(mut file), .. } = self {
            file.disable_cleanup(true);
        }
    }

    /// Adds `bytes`, and goes to disk once `threshold` bytes are waiting.
    fn write(&mut self, bytes: &[u8], threshold: usize) {
        let Self::Writing { store, held, file, size } = self else { return };
        *size += bytes.len() as u64;
        if file.is_none() && held.len() + bytes.len() < threshold {
            return held.extend_from_slice(bytes);
        }
        let mut write = || {
            if *size > store.max_copy_bytes {
                let most = format_size(store.max_copy_bytes);
                return Err(io::Error::other(format!("the output is over {most}")));
            }
            let file = match file {
                Some(file) => file,
                None => file.insert(store.begin_copy()?),
            };
            file.as_file().write_all(&mem::take(held))?;
            file.as_file().write_all(bytes)
        };
        if let Err(error) = write() {
            // tempfile adds the name of the file that it tried, which helps nobody.
            let cause = error.to_string();
            let cause = cause.split(" at path ").next().unwrap_or_default();
            let why = format!("cannot save in {}: {cause}", store.folder.display());
            *self = Self::Settled(FullCopy::Failed(why));
        }
    }
}
