//! Tells which of today's errors were there before.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::hash::Hash;

use crate::change::lines;
use crate::language::Diagnostic;

/// One file's errors and text, before and after a change.
pub struct Versions<'a> {
    pub old_text: &'a str,
    pub old: &'a [Diagnostic],
    pub text: &'a str,
    pub errors: &'a [Diagnostic],
}

/// What became of a present error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// The old error that it continues, as the index of a file and an index in that file's errors.
    pub old: Option<(usize, usize)>,
    pub on_changed_line: bool,
}

struct Placed<'a> {
    file: usize,
    index: usize,
    error: &'a Diagnostic,
    source: &'a str,
    /// The line's number after the change, if the change left it alone.
    kept_line: Option<usize>,
    /// Otherwise, the run of changed lines that it is in.
    hunk: Option<usize>,
}

/// Pairs each present error with at most one old error. Returns a list for each file.
pub fn pair(files: &[Versions]) -> Vec<Vec<Match>> {
    let (mut old, mut new, mut matches) = (Vec::new(), Vec::new(), Vec::new());
    for (file, versions) in files.iter().enumerate() {
        let first = new.len();
        place(file, versions, &mut old, &mut new);
        let unpaired = |error: &Placed| Match { old: None, on_changed_line: error.hunk.is_some() };
        matches.push(new[first..].iter().map(unpaired).collect());
    }
    let mut left = Unpaired { old, new, matches };
    // On a line that was left alone the message may shift, as when a type in it is renamed.
    left.pair_by(|e| Some((e.file, e.kept_line?, e.error.column, gist(e.error))));
    left.pair_by(|e| Some((e.file, e.kept_line?, e.error.column, &e.error.code)));
    // A changed line that reads the same was only moved or indented.
    left.pair_by(|e| Some((e.file, e.hunk?, e.source, gist(e.error))));
    left.pair_by(|e| Some((e.file, e.source, gist(e.error))).filter(|_| e.hunk.is_some()));
    left.pair_by(|e| Some((e.file, e.hunk?, gist(e.error))));
    left.pair_by(|e| Some((e.file, gist(e.error))).filter(|_| e.hunk.is_some()));
    left.pair_by(|e| Some((e.source, gist(e.error))).filter(|_| e.hunk.is_some()));
    // Among equal lines, the diff may have called the wrong one unchanged.
    left.pair_by(|e| Some((e.file, e.source, gist(e.error))));
    left.matches
}

/// The old errors that `matches` continue, each as in [`Match::old`].
pub fn continued(matches: &[Vec<Match>]) -> BTreeSet<(usize, usize)> {
    matches.iter().flatten().filter_map(|it| it.old).collect()
}

struct Unpaired<'a> {
    old: Vec<Placed<'a>>,
    new: Vec<Placed<'a>>,
    matches: Vec<Vec<Match>>,
}

impl<'a> Unpaired<'a> {
    fn pair_by<K: Hash + Eq>(&mut self, key: impl Fn(&Placed<'a>) -> Option<K>) {
        if self.old.is_empty() || self.new.is_empty() {
            return;
        }
        let mut waiting: HashMap<Option<K>, VecDeque<Placed>> = HashMap::new();
        for error in self.old.drain(..) {
            waiting.entry(key(&error)).or_default().push_back(error);
        }
        self.new.retain(|error| {
            let old = key(error).and_then(|key| waiting.get_mut(&Some(key))?.pop_front());
            self.matches[error.file][error.index].old =
                old.as_ref().map(|old| (old.file, old.index));
            old.is_none()
        });
        self.old.extend(waiting.into_values().flatten());
        self.old.sort_by_key(|error| (error.file, error.index));
    }
}

/// The code and the headline's words in any order, since the order in which a compiler prints a
/// union depends on what it checked first.
fn gist(error: &Diagnostic) -> (&str, Vec<&str>) {
    let headline = error.message.lines().next().unwrap_or("");
    let mut words: Vec<&str> = headline.split([' ', '\'', '(', ')', '<', '>', ';', ',']).collect();
    if headline.contains('|') {
        words.sort_unstable();
    }
    (&error.code, words)
}

fn place<'a>(
    file: usize,
    versions: &Versions<'a>,
    old: &mut Vec<Placed<'a>>,
    new: &mut Vec<Placed<'a>>,
) {
    if versions.old.is_empty() && versions.errors.is_empty() {
        return;
    }
    let (before, after) = (lines(versions.old_text), lines(versions.text));
    let hunks = toolrail_diff::item_hunks(&before, &after);
    let placed = |index, error: &'a Diagnostic, is_old: bool| {
        let line = error.line.saturating_sub(1);
        let side = |hunk: &toolrail_diff::Hunk| {
            if is_old { hunk.before.clone() } else { hunk.after.clone() }
        };
        let next = hunks.partition_point(|hunk| side(hunk).end <= line);
        let hunk = hunks.get(next).filter(|hunk| side(hunk).contains(&line)).map(|_| next);
        let moved =
            hunks[..next].last().map_or(line, |last| line - side(last).end + last.after.end);
        let source = if is_old { &before } else { &after }.get(line).map_or("", |line| line.trim());
        Placed { file, index, error, source, kept_line: hunk.is_none().then_some(moved), hunk }
    };
    old.extend(versions.old.iter().enumerate().map(|(index, error)| placed(index, error, true)));
    new.extend(
        versions.errors.iter().enumerate().map(|(index, error)| placed(index, error, false)),
    );
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// A text in which every line that starts with `bad` has the same error.
    fn file(lines: &[String]) -> (String, Vec<Diagnostic>) {
        let bad =
            lines.iter().enumerate().filter_map(|(index, line)| Some((index, line.find("bad")?)));
        let error = |(index, column): (usize, usize)| Diagnostic {
            file: "a".into(),
            line: index + 1,
            column: column + 1,
            code: "E1".into(),
            message: "wrong".into(),
            syntax: false,
        };
        (lines.join("\n"), bad.map(error).collect())
    }

    /// The lines of the errors that are called new.
    fn new_lines(before: &[String], after: &[String]) -> Vec<usize> {
        let ((old_text, old), (text, errors)) = (file(before), file(after));
        let matches =
            pair(&[Versions { old_text: &old_text, old: &old, text: &text, errors: &errors }]);
        let new = errors.iter().zip(&matches[0]).filter(|(_, it)| it.old.is_none());
        new.map(|(error, _)| error.line - 1).collect()
    }

    fn text() -> impl Strategy<Value = Vec<String>> {
        prop::collection::vec("(bad|fine|\\}) [ab]?", 0..30)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn moving_and_indenting_lines_makes_nothing_new(
            (before, mut after) in text().prop_flat_map(|it| (Just(it.clone()), Just(it).prop_shuffle())),
            indented in 0..30_usize,
        ) {
            after.iter_mut().take(indented).for_each(|line| line.insert_str(0, "  "));
            prop_assert_eq!(new_lines(&before, &after), [0; 0]);
        }

        #[test]
        fn an_inserted_error_is_the_only_new_one(before in text(), place: prop::sample::Index, padding in 0..5_usize) {
            let (mut after, place) = (before.clone(), place.index(before.len() + 1));
            after.insert(place, "bad new".into());
            after.splice(0..0, vec!["// note".to_owned(); padding]);
            prop_assert_eq!(new_lines(&before, &after), [place + padding]);
        }

        #[test]
        fn an_old_error_excuses_at_most_one(before in text(), after in text()) {
            let gained = file(&after).1.len().saturating_sub(file(&before).1.len());
            prop_assert!(new_lines(&before, &after).len() >= gained);
        }
    }
}
