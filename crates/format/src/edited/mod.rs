//! Keeping only the formatter's changes to the edited statements.
//!
//! The formatter always sees the whole file. Its output is aligned with the edited text on tokens
//! (`align`), the smallest runs of lines around the edit are taken from it (`spans`) and given the
//! file's own indentation (`indent`), and the formatter itself then checks the result (`verify`).

mod align;
mod change;
mod imports;
mod indent;
mod language;
mod legacy;
mod literals;
mod render;
mod source;
mod spans;
mod spell;
mod statements;
mod steps;
mod text;
mod ties;
mod tokens;
mod verify;

use std::path::Path;

use align::Alignment;
use change::Change;
use language::Language;
use source::Source;
use text::{Stored, plain};

/// The text to store for a file that held `before` (`None` if it is new) and now holds `edited`.
///
/// A new file, or one that was clean, is formatted whole. In any other, only the edited statements
/// change. An existing file keeps its line endings and its byte order mark.
///
/// `format` runs the formatter on a text. An error from its run on `edited` is returned.
pub fn format_edit<E>(
    path: &Path,
    before: Option<&str>,
    edited: &str,
    format: &mut dyn FnMut(&str) -> Result<String, E>,
) -> Result<String, E> {
    let formatted = format(edited)?;
    let Some(before) = before.filter(|_| formatted != edited) else { return Ok(formatted) };
    let (old, new, wanted) = (plain(before), plain(edited), plain(&formatted));
    // Lines that end in CR alone would pass for a single edited line.
    if before.contains('\r') && !before.contains('\n') {
        return Ok(edited.to_owned());
    }

    let change = Change::between(&old, &new);
    let stored = Stored::new(before, edited, &new, |line| change.wrote(line));
    let whole = || match text::stored_alike(before, &formatted) {
        true => formatted.clone(),
        false => stored.with(&text::patches(&new, &wanted)),
    };
    if new == wanted || new.trim_ascii().is_empty() {
        return Ok(whole());
    }

    let language = Language::of(path, &new);
    let alignment = Alignment::new(Source::new(language, &new), Source::new(language, &wanted));
    let old = Source::new(language, &old);
    let spans = spans::spans(&alignment, &change);
    let proposals = render::proposals(&alignment, &change, &old, &spans);
    let is_all = plain(&stored.with(proposals.iter().map(|proposal| &proposal.patch))) == wanted;
    let mut was_clean = || {
        !legacy::was_surely_unclean(&alignment, &change, &old)
            && format(before).is_ok_and(|text| plain(&text) == old.text)
    };
    if is_all || was_clean() {
        return Ok(whole());
    }
    Ok(verify::apply_proven(&stored, &proposals, &wanted, format))
}
