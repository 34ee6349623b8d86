//! A folder that only its owner can enter.

pub use system::{folder_name, make_private_folder};

#[cfg(unix)]
mod system {
    use std::fs::{self, DirBuilder, Permissions};
    use std::io;
    use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
    use std::path::Path;

    use rustix::process::geteuid;

    /// The temp folder is shared, so each user gets a name of their own.
    pub fn folder_name() -> String {
        format!("toolrail-{}", geteuid().as_raw())
    }

    pub fn make_private_folder(path: &Path) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(path)?;
        let found = fs::symlink_metadata(path)?;
        if !found.is_dir() || found.uid() != geteuid().as_raw() {
            return Err(io::Error::other("it is a link or belongs to another user"));
        }
        if found.mode() & 0o077 != 0 {
            fs::set_permissions(path, Permissions::from_mode(found.mode() & 0o700))?;
        }
        Ok(())
    }
}

/// Each Windows user has a private temp folder, whose rights new folders inherit.
#[cfg(windows)]
mod system {
    use std::path::Path;
    use std::{fs, io};

    pub fn folder_name() -> String {
        "toolrail".to_owned()
    }

    pub fn make_private_folder(path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }
}
