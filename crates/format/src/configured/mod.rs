//! Formatters from the settings: which files they take, and how they are run.

mod command;
mod copy;
mod program;
mod survey;

use std::path::{Path, PathBuf};

pub use command::Invocation;
pub use copy::TextFilter;
pub use program::{Programs, Unavailable};
pub use survey::Survey;

use crate::bounds::Bounds;
use crate::settings::Definition;

/// Why a formatter does not take a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    OtherName,
    NoMarker,
    OutsideProject,
}

/// The folder in which a formatter runs for `file`.
pub fn root_for(
    definition: &Definition,
    file: &Path,
    cwd: &Path,
    bounds: &Bounds,
) -> Result<PathBuf, Skip> {
    if !definition.files.matches(file) {
        return Err(Skip::OtherName);
    }
    let markers = &definition.root_markers;
    let folders = if markers.is_empty() { Vec::new() } else { bounds.folders_above(file) };
    match folders.into_iter().find(|folder| markers.iter().any(|marker| marker.is_in(folder))) {
        Some(root) => Ok(root.to_owned()),
        None if definition.require_root_marker => Err(Skip::NoMarker),
        None if !bounds.is_in_project(file) => Err(Skip::OutsideProject),
        None => Ok(cwd.to_owned()),
    }
}
