//! Line diffs, as git makes them.
//!
//! ```
//! let hunks = toolrail_diff::hunks("a\nb\nc\n", "a\nx\ny\nc\n");
//! assert_eq!((hunks[0].before.clone(), hunks[0].after.clone()), (1..2, 1..3));
//! ```

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};

/// A run of items that differ. Ranges count from 0, and one of them may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunk {
    /// What was removed from the earlier sequence.
    pub before: Range<usize>,
    /// What stands in its place in the later one.
    pub after: Range<usize>,
}

/// The lines of `text`, each with its line ending.
pub fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// Where the lines of two texts differ, in order. A changed line ending counts.
pub fn hunks(before: &str, after: &str) -> Vec<Hunk> {
    let input = InternedInput::new(before, after);
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_lines(&input);
    collect(&diff)
}

/// Where two sequences of any items differ, in order.
pub fn item_hunks<T: Hash + Eq>(
    before: impl IntoIterator<Item = T>,
    after: impl IntoIterator<Item = T>,
) -> Vec<Hunk> {
    let mut input =
        InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(0) };
    input.update_before(before.into_iter());
    input.update_after(after.into_iter());
    collect(&Diff::compute(Algorithm::Myers, &input))
}

fn collect(diff: &Diff) -> Vec<Hunk> {
    let widen = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| Hunk { before: widen(hunk.before), after: widen(hunk.after) }).collect()
}
