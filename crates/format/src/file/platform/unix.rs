//! A rename drops hard links, the owner and extended attributes, access lists among them.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// Whether renaming `new` over `old` would change nothing but content and mode.
pub fn can_stand_in(new: &Path, old: &Path, old_metadata: &Metadata) -> bool {
    let owner = |metadata: &Metadata| (metadata.uid(), metadata.gid());
    old_metadata.nlink() == 1
        && fs::metadata(new).is_ok_and(|new| owner(&new) == owner(old_metadata))
        && attributes(new) == attributes(old)
}

fn attributes(path: &Path) -> Vec<(std::ffi::OsString, Option<Vec<u8>>)> {
    let names = xattr::list(path).into_iter().flatten();
    names.map(|name| (name.clone(), xattr::get(path, name).ok().flatten())).collect()
}
