//! A formatter that rewrites files, used from text to text.
//!
//! Formatting only the edit takes runs on texts that the file does not hold. Those go to a copy,
//! since a crash must never leave one of them in the file's place.

use std::fs;
use std::io;
use std::path::Path;

use tempfile::TempDir;
use toolrail_process::Limit;
use toolrail_project::read_file;

use super::Invocation;
use crate::detect::Failure;

/// Runs a formatter on a copy of one file.
#[derive(Debug)]
pub struct TextFilter<'a> {
    invocation: &'a Invocation<'a>,
    file: &'a Path,
    /// Below the file's own folder, so that the copy has the same name and the same config.
    folder: TempDir,
}

impl<'a> TextFilter<'a> {
    pub fn beside(file: &'a Path, invocation: &'a Invocation) -> io::Result<Self> {
        // Not hidden, since many formatters pass over hidden folders.
        let folder = TempDir::with_prefix_in("toolrail-copy-", file.parent().unwrap_or(file))?;
        Ok(Self { invocation, file, folder })
    }

    pub fn format(&self, text: &str, limit: &Limit) -> Result<Vec<u8>, Failure> {
        let copy = self.folder.path().join(self.file.file_name().unwrap_or_default());
        fs::write(&copy, text).map_err(Failure::Spawn)?;
        self.invocation.run(&copy, &[], limit)?;
        read_file(&copy).map_err(Failure::Spawn)
    }
}
