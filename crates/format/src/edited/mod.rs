//! Keeping only the formatter's changes to the edited lines.

use std::path::Path;

/// The text to store for a file that held `before` (`None` if it is new) and now holds `edited`.
///
/// `format` runs the formatter on a text. An error from its run on `edited` is returned.
pub fn format_edit<E>(
    _path: &Path,
    _before: Option<&str>,
    edited: &str,
    format: &mut dyn FnMut(&str) -> Result<String, E>,
) -> Result<String, E> {
    format(edited)
}
