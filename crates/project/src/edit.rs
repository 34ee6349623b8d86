//! A changed file and what it held before.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Larger files are neither formatted nor remembered.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// What a file held before an edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Before {
    /// It did not exist.
    Missing,
    /// These bytes.
    Bytes(Arc<[u8]>),
    /// Nobody looked in time, or it could not be read.
    Unknown,
}

impl Before {
    /// What the file holds now.
    pub fn read(path: &Path) -> Self {
        match read_file(path) {
            Ok(bytes) => Self::Bytes(bytes.into()),
            Err(error) if error.kind() == ErrorKind::NotFound => Self::Missing,
            Err(_) => Self::Unknown,
        }
    }
}

/// A file that was changed, created or deleted. The disk holds its present state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// Its absolute path, with links resolved.
    pub path: PathBuf,
    /// Its earlier state.
    pub before: Before,
}

/// Reads a regular file of at most [`MAX_FILE_BYTES`]. A pipe or a device is refused unopened.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        let reason = format!("it is larger than {} MB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, reason));
    }
    fs::read(path)
}
