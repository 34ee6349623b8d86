//! From a message to the subject that git would store.

use crate::text::{is_known, known_start};

const SCISSORS: &str = " ------------------------ >8 ------------------------";
/// What git counts as white space.
const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

/// A commit's first line.
#[derive(Clone, Debug)]
pub struct Subject {
    pub text: String,
    /// If not, only its start is known.
    pub is_whole: bool,
    /// The lines below it, as far as they are known. A commitlint config may exempt by them.
    pub body: String,
}

impl Subject {
    pub fn whole(text: String) -> Self {
        Self { text, is_whole: true, body: String::new() }
    }
}

/// What git removes from a message.
pub enum Cleanup {
    Whitespace,
    /// Also the lines that start with this, and all below the scissors.
    Comments(String),
}

impl Cleanup {
    /// Whether a comment could come first. If not, git need not be asked for its settings.
    pub fn may_matter(message: &str) -> bool {
        known_start(message).trim_start().starts_with(|first: char| !first.is_alphanumeric())
    }

    /// The removal of comments as git's settings define them, if that is known.
    pub fn stripping(mut setting: impl FnMut(&str) -> Option<String>) -> Option<Self> {
        let mark = setting("core.commentstring").or_else(|| setting("core.commentchar"));
        let mark = mark.unwrap_or_else(|| "#".to_owned());
        (is_known(&mark) && mark != "auto").then_some(Self::Comments(mark))
    }

    /// `None` if the message is empty, or nothing is known of its subject.
    pub fn subject(&self, message: &str) -> Option<Subject> {
        let known = known_start(message);
        let mut lines = known.split_inclusive('\n');
        while let Some(line) = lines.next() {
            if let Self::Comments(mark) = self
                && let Some(comment) = line.strip_prefix(mark.as_str())
            {
                if comment.trim_end() == SCISSORS {
                    return None;
                }
            } else if !line.trim_matches(BLANKS).is_empty() {
                let is_whole = line.ends_with('\n') || known.len() == message.len();
                let text = if is_whole { line.trim_end_matches(BLANKS) } else { line };
                return Some(Subject { text: text.to_owned(), is_whole, body: lines.collect() });
            }
        }
        None
    }
}
