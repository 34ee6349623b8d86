//! The options of `git commit`, read by git's rules: clusters, abbreviations and `--no-`.

use crate::text::HOLE;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    Nothing,
    /// Only when attached, as in `-Skey`.
    Optional,
    Value,
}

const OPTIONS: &[(&str, Option<char>, Takes)] = &[
    ("ahead-behind", None, Takes::Nothing),
    ("all", Some('a'), Takes::Nothing),
    ("allow-empty", None, Takes::Nothing),
    ("allow-empty-message", None, Takes::Nothing),
    ("amend", None, Takes::Nothing),
    ("author", None, Takes::Value),
    ("branch", None, Takes::Nothing),
    ("cleanup", None, Takes::Value),
    ("date", None, Takes::Value),
    ("dry-run", None, Takes::Nothing),
    ("edit", Some('e'), Takes::Nothing),
    ("file", Some('F'), Takes::Value),
    ("fixup", None, Takes::Value),
    ("gpg-sign", Some('S'), Takes::Optional),
    ("include", Some('i'), Takes::Nothing),
    ("interactive", None, Takes::Nothing),
    ("long", None, Takes::Nothing),
    ("message", Some('m'), Takes::Value),
    ("no-post-rewrite", None, Takes::Nothing),
    ("no-verify", Some('n'), Takes::Nothing),
    ("null", Some('z'), Takes::Nothing),
    ("only", Some('o'), Takes::Nothing),
    ("patch", Some('p'), Takes::Nothing),
    ("pathspec-file-nul", None, Takes::Nothing),
    ("pathspec-from-file", None, Takes::Value),
    ("porcelain", None, Takes::Nothing),
    ("quiet", Some('q'), Takes::Nothing),
    ("reedit-message", Some('c'), Takes::Value),
    ("reset-author", None, Takes::Nothing),
    ("reuse-message", Some('C'), Takes::Value),
    ("short", None, Takes::Nothing),
    ("signoff", Some('s'), Takes::Nothing),
    ("squash", None, Takes::Value),
    ("status", None, Takes::Nothing),
    ("template", Some('t'), Takes::Value),
    ("trailer", None, Takes::Value),
    ("untracked-files", Some('u'), Takes::Optional),
    ("verbose", Some('v'), Takes::Nothing),
];

/// With any of these, there is no commit, or git writes its subject.
const NO_OWN_SUBJECT: [&str; 9] = [
    "dry-run",
    "short",
    "long",
    "porcelain",
    "null",
    "fixup",
    "squash",
    "reuse-message",
    "reedit-message",
];

pub enum Message<'a> {
    Paragraphs(Vec<&'a str>),
    File(&'a str),
}

pub struct Options<'a> {
    pub message: Message<'a>,
    pub cleanup: Option<&'a str>,
    pub edits: bool,
}

/// Each option by its full name, with its value.
type Given<'a> = Vec<(&'static str, &'a str)>;

impl<'a> Options<'a> {
    /// `None` unless the arguments make a commit and give its subject.
    pub fn read(arguments: &[&'a str]) -> Option<Self> {
        let given = split(arguments)?;
        let values = |wanted: &'static str| {
            given.iter().filter(move |(name, _)| *name == wanted).map(|(_, value)| *value)
        };
        if given.iter().any(|(name, _)| NO_OWN_SUBJECT.contains(name)) {
            return None;
        }
        let paragraphs: Vec<&str> = values("message").collect();
        let message = match (paragraphs.is_empty(), values("file").next_back()) {
            (false, None) => Message::Paragraphs(paragraphs),
            (true, Some(file)) => Message::File(file),
            _ => return None,
        };
        Some(Self {
            message,
            cleanup: values("cleanup").next_back(),
            edits: values("edit").count() > 0,
        })
    }
}

/// `None` if git would refuse the arguments, or an unknown one could hold the subject.
fn split<'a>(mut words: &[&'a str]) -> Option<Given<'a>> {
    let mut given = Given::new();
    while let Some(&word) = words.split_off_first() {
        if word == "--" || word == "--end-of-options" {
            break;
        } else if let Some(long) = word.strip_prefix("--") {
            let (name, attached) = long.split_once('=').unzip();
            let (name, takes, is_negated) = find_long(name.unwrap_or(long))?;
            match (takes, attached) {
                _ if is_negated => given.retain(|(earlier, _)| *earlier != name),
                (Takes::Nothing, Some(_)) => return None,
                (Takes::Value, None) => given.push((name, words.split_off_first()?)),
                _ => given.push((name, attached.unwrap_or_default())),
            }
        } else if let Some(letters) = word.strip_prefix('-') {
            for (index, letter) in letters.char_indices() {
                let (name, _, takes) =
                    OPTIONS.iter().find(|(_, short, _)| *short == Some(letter))?;
                let rest = &letters[index + 1..];
                let takes_next = *takes == Takes::Value && rest.is_empty();
                given.push((name, if takes_next { words.split_off_first()? } else { rest }));
                if *takes != Takes::Nothing {
                    break;
                }
            }
        } else if word.starts_with(HOLE)
            && !given.iter().any(|(name, _)| matches!(*name, "message" | "file"))
        {
            return None;
        }
    }
    Some(given)
}

/// The option that `written` names or abbreviates, and whether it is turned off.
fn find_long(written: &str) -> Option<(&'static str, Takes, bool)> {
    let readings = OPTIONS.iter().flat_map(|&(name, _, takes)| {
        let opposite = match name.strip_prefix("no-") {
            Some(positive) => Some((positive, written)),
            None => written.strip_prefix("no-").map(|rest| (name, rest)),
        };
        let readings = [Some((name, written)), opposite].into_iter().zip([false, true]);
        readings.filter_map(move |(reading, is_negated)| {
            let (full, written) = reading?;
            full.starts_with(written).then_some((full == written, (name, takes, is_negated)))
        })
    });
    let readings: Vec<_> = readings.collect();
    match readings[..] {
        [(_, only)] => Some(only),
        _ => readings.iter().find(|(is_exact, _)| *is_exact).map(|(_, exact)| *exact),
    }
}
