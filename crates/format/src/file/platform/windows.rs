//! A rename drops hard links and access lists, and the standard library can show neither.

use std::fs::Metadata;
use std::path::Path;

/// Whether renaming `new` over `old` would change nothing but content and mode.
pub fn can_stand_in(_new: &Path, _old: &Path, _old_metadata: &Metadata) -> bool {
    false
}
