//! The regular expressions of the table, each compiled at its first use.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use regex::bytes::{Regex, RegexBuilder};

/// Only the program's own patterns come here, which bounds it.
static COMPILED: Mutex<BTreeMap<String, Arc<Regex>>> = Mutex::new(BTreeMap::new());

/// Whether `pattern` is in `text`. `^` and `$` match at each line.
pub(super) fn matches(pattern: &str, text: &str) -> bool {
    let mut compiled = COMPILED.lock();
    let regex = compiled.get(pattern).cloned().unwrap_or_else(|| {
        let built = RegexBuilder::new(pattern).multi_line(true).crlf(true).unicode(false).build();
        let regex = Arc::new(built.expect("a valid built-in pattern"));
        compiled.insert(pattern.to_owned(), Arc::clone(&regex));
        regex
    });
    drop(compiled);
    regex.is_match(text.as_bytes())
}
