//! Keeping only the patches that provably leave the meaning alone: with them, the file must format
//! to the very text that it formats to without them.

use std::ops::Range;

use super::render::Proposal;
use super::text::{Stored, plain};

/// Enough to find one bad patch among 32 by halving. What is still untried then stays as written.
const MAX_RUNS: usize = 11;

/// The file with as many of the `proposals` as can be proven. `expected` is plain text.
pub fn apply_proven<E>(
    stored: &Stored,
    proposals: &[Proposal],
    expected: &str,
    format: &mut dyn FnMut(&str) -> Result<String, E>,
) -> String {
    let with = |chosen: &[usize]| stored.with(chosen.iter().map(|&index| &proposals[index].patch));
    let mut proven = Vec::new();
    let mut untried = vec![(0..proposals.len()).collect::<Vec<_>>()];
    for _ in 0..MAX_RUNS {
        let Some(group) = untried.pop().filter(|group| !group.is_empty()) else { break };
        let mut chosen = [proven.as_slice(), &group].concat();
        chosen.sort_unstable();
        let result = format(&with(&chosen)).ok();
        let result = result.as_deref().map(plain);
        if result.as_deref() == Some(expected) {
            proven = chosen;
        } else if group.len() > 1 {
            let hunks =
                result.map(|text| toolrail_diff::hunks(expected, &text)).unwrap_or_default();
            let is_suspect = |&index: &usize| {
                let Range { start, end } = proposals[index].formatted_lines;
                let next = hunks.partition_point(|hunk| hunk.before.end < start);
                hunks.get(next).is_some_and(|hunk| hunk.before.start <= end)
            };
            match group.iter().copied().partition::<Vec<_>, _>(is_suspect) {
                (suspects, rest) if suspects.is_empty() || rest.is_empty() => {
                    untried.extend(group.chunks(group.len().div_ceil(2)).map(<[_]>::to_vec));
                }
                (suspects, rest) if suspects.len() == 1 => untried.push(rest),
                (suspects, rest) => untried.extend([suspects, rest]),
            }
        }
    }
    with(&proven)
}
