//! Writing a file so that it is never half written, and stays the same file.

mod platform;

use std::fs::{self, OpenOptions, Permissions};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use toolrail_project::{read_file, real_path};

/// Fails unless the file may be written. Its mode counts even for a user whom it does not bind.
pub fn check_writable(path: &Path) -> io::Result<Permissions> {
    let permissions = fs::metadata(path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    OpenOptions::new().write(true).open(path)?;
    Ok(permissions)
}

/// Makes the file hold `new`, if it still holds `old`.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let path = real_path(path);
    let metadata = fs::metadata(&path)?;
    let stand_in = written_beside(&path, new, &metadata.permissions())
        .ok()
        .filter(|file| platform::can_stand_in(file.path(), &path, &metadata));
    // As late as can be, so that another writer has next to no time to slip in.
    if read_file(&path)? != old {
        return Err(io::Error::other("something else changed it meanwhile"));
    }
    // A file that is a mount point of its own cannot be renamed over.
    if stand_in.is_some_and(|file| file.persist(&path).is_ok()) {
        return Ok(());
    }
    overwrite(&path, new).inspect_err(|_| drop(overwrite(&path, old)))
}

/// Makes the file hold `bytes` again, whatever has become of it.
pub fn restore(path: &Path, bytes: &[u8], permissions: &Permissions) -> io::Result<()> {
    if let Ok(damaged) = read_file(path)
        && replace(path, &damaged, bytes).is_ok()
    {
        return Ok(());
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    written_beside(path, bytes, permissions)?.persist(path)?;
    Ok(())
}

/// Saves text that would otherwise be lost, where only the person can read it.
pub fn rescue(bytes: &[u8]) -> io::Result<PathBuf> {
    let mut file = NamedTempFile::with_prefix("toolrail-rescued-")?;
    file.write_all(bytes)?;
    Ok(file.keep()?.1)
}

fn written_beside(
    path: &Path,
    bytes: &[u8],
    permissions: &Permissions,
) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::with_prefix_in(".toolrail-", path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.as_file().set_permissions(permissions.clone())?;
    Ok(file)
}

/// Between these steps the file holds one whole text and some line breaks. It grows first, so a
/// full disk is met before anything is overwritten.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).open(path)?;
    let old_length = usize::try_from(file.seek(io::SeekFrom::End(0))?).map_err(io::Error::other)?;
    file.write_all(&vec![b'\n'; bytes.len().saturating_sub(old_length)])?;
    let mut padded = bytes.to_vec();
    padded.resize(bytes.len().max(old_length), b'\n');
    file.rewind()?;
    file.write_all(&padded)?;
    file.set_len(bytes.len() as u64)
}
