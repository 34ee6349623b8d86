//! The form of a subject line.

use super::{Field, Problem};

/// How the subjects that git and GitHub write begin. Those that open a quote also close it.
const GENERATED: [&str; 13] = [
    "fixup! ",
    "squash! ",
    "amend! ",
    "Revert \"",
    "Reapply \"",
    "Merge branch ",
    "Merge branches '",
    "Merge remote-tracking branch",
    "Merge tag '",
    "Merge tags '",
    "Merge commit '",
    "Merge pull request #",
    "Squashed commit of the following:",
];

/// A subject line in its parts. One that it lacks is empty.
#[derive(Default)]
pub struct Header<'a> {
    pub line: &'a str,
    pub kind: &'a str,
    pub scope: &'a str,
    pub is_breaking: bool,
    pub description: &'a str,
}

impl<'a> Header<'a> {
    /// Reads `type(scope)!: description`, or says why the line is not that.
    pub fn conventional(line: &'a str) -> Result<Self, Problem> {
        if line.is_empty() {
            return Err(Problem::Empty { field: Field::Header, wanted: false });
        }
        if line.starts_with(char::is_whitespace) {
            return Err(Problem::Padded);
        }
        let ends_type = |c: char| matches!(c, '(' | '!' | ':') || c.is_whitespace();
        let (kind, mut rest) = line.split_at(line.find(ends_type).unwrap_or(line.len()));
        if kind.is_empty() || !rest.contains(':') {
            return Err(Problem::NoType);
        }
        let mut scope = "";
        if let Some(opened) = rest.strip_prefix('(') {
            (scope, rest) = opened.split_once(')').ok_or(Problem::BadScope)?;
            if scope.is_empty() || scope.starts_with(char::is_whitespace) || scope.contains('(') {
                return Err(Problem::BadScope);
            }
        }
        let is_breaking = rest.starts_with('!');
        let rest = &rest[usize::from(is_breaking)..];
        let Some(after_colon) = rest.strip_prefix(':') else {
            return Err(match rest.trim_start().chars().next() {
                Some('(') if rest.starts_with('(') => Problem::BadScope,
                Some(':' | '(') => Problem::SpaceAfterType,
                _ => Problem::NoType,
            });
        };
        if after_colon.trim().is_empty() {
            return Err(Problem::Empty { field: Field::Description, wanted: false });
        }
        let description =
            after_colon.strip_prefix(' ').filter(|text| !text.starts_with(char::is_whitespace));
        let description = description.ok_or(Problem::NoSpaceAfterColon)?;
        Ok(Self { line, kind, scope, is_breaking, description })
    }

    /// Reads the line as commitlint does: `^(\w*)(?:\((.*)\))?!?: (.*)$`. Not all of its presets
    /// know the `!`.
    pub fn lenient(line: &'a str, knows_breaking: bool) -> Self {
        let (kind, rest) = line.split_at(
            line.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(line.len()),
        );
        let ending = |scope: &'a str, rest: &'a str| {
            let plain = rest.strip_prefix(": ");
            let description = plain.or(rest.strip_prefix("!: ").filter(|_| knows_breaking))?;
            Some(Self { line, kind, scope, is_breaking: plain.is_none(), description })
        };
        let header = match rest.strip_prefix('(') {
            Some(opened) => opened
                .rmatch_indices(')')
                .find_map(|(at, _)| ending(&opened[..at], &opened[at + 1..])),
            None => ending("", rest),
        };
        header.unwrap_or(Self { line, ..Self::default() })
    }

    pub fn field(&self, field: Field) -> &'a str {
        match field {
            Field::Header => self.line,
            Field::Type => self.kind,
            Field::Scope => self.scope,
            Field::Description => self.description,
        }
    }
}

/// Whether one of the two texts starts the other.
pub fn agree(one: &str, other: &str) -> bool {
    one.starts_with(other) || other.starts_with(one)
}

/// Whether a line that begins with `start` could go on to have one of `types`.
pub fn could_have_type(start: &str, types: &[String]) -> bool {
    let could_follow = |rest| ["(", ": ", "!: "].iter().any(|next| agree(rest, next));
    types
        .iter()
        .any(|kind| kind.starts_with(start) || start.strip_prefix(kind).is_some_and(could_follow))
}

/// Whether git wrote `text`, or could have if it is not whole.
pub fn is_generated(text: &str, is_whole: bool) -> bool {
    is_merge_of_repository(text)
        || GENERATED.iter().any(|start| match text.strip_prefix(start) {
            Some(rest) => !is_whole || !start.ends_with('"') || rest.contains('"'),
            None => !is_whole && start.starts_with(text),
        })
}

/// As `git pull URL` writes it: `Merge URL`, or `Merge URL into BRANCH`.
fn is_merge_of_repository(text: &str) -> bool {
    let (["Merge", place] | ["Merge", place, "into", _]) =
        text.splitn(5, ' ').collect::<Vec<_>>()[..]
    else {
        return false;
    };
    place.starts_with(['.', '/']) || place.trim_end_matches(':').contains(':')
}
