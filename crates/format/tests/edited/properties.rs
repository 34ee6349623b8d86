//! What holds for any text, in any language, whatever the formatter answers.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use toolrail_format::edited::format_edit;

const NAMES: &[&str] = &[
    "a.ts", "a.css", "a.json", "a.md", "a.yml", "a.py", "a.rs", "a.go", "a.c", "a.sh", "a.lua",
    "a.toml", "a",
];

#[rustfmt::skip]
const PARTS: &[&str] = &[
    "\n", "\n", "\n", "\n\n", "\n  ", "\n    ", "\n\t", "\r\n", "\r", " ", " ", "\t", "\u{c}", "\u{a0}",
    "\u{feff}", "é", "日", "a", "B", "1", "r", "R", "if", "else", "case", "use", "import", "EOF",
    "(", ")", "[", "]", "{", "}", "{\n", "\n}", ",", ";", ":", ".", "=", "\\", "'", "\"", "`", "'''",
    "\"\"\"", "```", "${", "$(", "/", "//", "/*", "*/", "#", "--", "[[", "]]", "<<", "<<EOF\n", "<!--", " |",
    "- ", "* ", "1. ", "_",
];

/// A text, and two others that differ from it in a few places.
fn related_texts() -> impl Strategy<Value = [String; 3]> {
    let parts = |most| prop::collection::vec(select(PARTS), 0..most);
    let splices = || prop::collection::vec((any::<Index>(), 0..3usize, parts(4)), 0..6);
    (parts(60), splices(), splices()).prop_map(|(text, one, other)| {
        [one, Vec::new(), other].map(|splices| {
            let mut text = text.clone();
            for (at, removed, added) in splices {
                let start = at.index(text.len() + 1);
                text.splice(start..text.len().min(start + removed), added);
            }
            text.concat()
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases.max(10_000),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn never_panics_and_keeps_the_byte_order_mark(
        name in select(NAMES),
        [before, edited, formatted] in related_texts(),
    ) {
        let format = &mut |_: &str| Ok::<_, ()>(formatted.clone());
        let stored = format_edit(Path::new(name), Some(&before), &edited, format).unwrap();
        let has_mark = |text: &str| text.starts_with('\u{feff}');
        prop_assert!(has_mark(&stored) || !(has_mark(&before) && has_mark(&edited)));
    }

    #[test]
    fn only_white_space_changes_if_the_formatter_changes_nothing_else(
        name in select(NAMES),
        [before, edited, _] in related_texts(),
    ) {
        let mut runs = 0;
        let mut format = |text: &str| {
            runs += 1;
            let words: Vec<_> = text.split_ascii_whitespace().collect();
            Ok::<_, ()>(words.join(" ").replace("{ ", "{\n  ").replace("; ", ";\n") + "\n")
        };
        let stored = format_edit(Path::new(name), Some(&before), &edited, &mut format).unwrap();
        let words = |text: &str| text.replace('\u{feff}', "").split_ascii_whitespace().collect::<String>();
        prop_assert_eq!(words(&stored), words(&edited));
        prop_assert!(runs <= 13);
    }
}
