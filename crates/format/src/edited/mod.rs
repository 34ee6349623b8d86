//! Keeping only the formatter's changes to the edited statements.
//!
//! The formatter sees the whole file. Its output is aligned with the edited text on tokens
//! (`align`), the smallest runs of lines around the edit are taken from it (`spans`) and given the
//! file's own indentation (`indent`), and the formatter itself then checks the result (`verify`).
//! For a slow formatter, all this can be done on the part of a script around the edit (`excerpt`).

mod align;
mod change;
mod excerpt;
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
use excerpt::Gaps;
use language::Language;
use source::Source;
use steps::Steps;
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
    let (Narrowed::ToTheEdit(text) | Narrowed::WasClean(text)) =
        narrow(path, before, edited, &formatted, None, format);
    Ok(text)
}

/// What [`format_edit`] would store, found by formatting only the statements around the edit.
/// `format` must lay out each statement of a script by itself, as Prettier does.
///
/// None if the whole file is needed after all, as it is to report a failure.
pub fn format_excerpt<E>(
    path: &Path,
    before: &str,
    edited: &str,
    format: &mut dyn FnMut(&str) -> Result<String, E>,
) -> Option<String> {
    if !language::is_plain_script(path) {
        return None;
    }
    let (old, new) = (plain(before), plain(edited));
    let change = Change::between(&old, &new);
    let [old, new] = [&old, &new].map(|text| Source::new(Language::Script, text));
    let gaps = Gaps::find(&old, &new, &change)?;
    let steps = Steps::of(&old).without(&gaps.before);
    let (before, excerpt) =
        (excerpt::without(before, &gaps.before), excerpt::without(edited, &gaps.edited));
    // A plugin may drop an import that only the statements left out are using.
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
    let formatted = format(&excerpt).ok().filter(|text| letters(text) == letters(&excerpt))?;
    match narrow(path, &before, &excerpt, &formatted, Some(steps), format) {
        Narrowed::ToTheEdit(text) => gaps.fill(edited, &excerpt, &text),
        // That says nothing about the rest.
        Narrowed::WasClean(_) => None,
    }
}

/// The text to store, and why.
enum Narrowed {
    ToTheEdit(String),
    /// More than the edit is formatted, because the earlier text was clean.
    WasClean(String),
}

/// Takes the edit's share of `formatted`. For an excerpt, `steps` are those of the whole file.
fn narrow<E>(
    path: &Path,
    before: &str,
    edited: &str,
    formatted: &str,
    steps: Option<Steps>,
    format: &mut dyn FnMut(&str) -> Result<String, E>,
) -> Narrowed {
    let (old, new, wanted) = (plain(before), plain(edited), plain(formatted));
    // Lines that end in CR alone would pass for a single edited line.
    if before.contains('\r') && !before.contains('\n') {
        return Narrowed::ToTheEdit(edited.to_owned());
    }

    let change = Change::between(&old, &new);
    let stored = Stored::new(before, edited, &new, |line| change.wrote(line));
    let whole = || match text::stored_alike(before, formatted) {
        true => formatted.to_owned(),
        false => stored.with(&text::patches(&new, &wanted)),
    };
    if new == wanted && steps.is_none() || new.trim_ascii().is_empty() {
        return Narrowed::ToTheEdit(whole());
    }

    let language = Language::of(path, &new);
    let alignment = Alignment::new(Source::new(language, &new), Source::new(language, &wanted));
    let old = Source::new(language, &old);
    let spans = spans::spans(&alignment, &change);
    let steps = steps.unwrap_or_else(|| Steps::of(&old));
    let proposals = render::proposals(&alignment, &change, steps, &spans);
    if plain(&stored.with(proposals.iter().map(|proposal| &proposal.patch))) == wanted {
        return Narrowed::ToTheEdit(whole());
    }
    if !legacy::was_surely_unclean(&alignment, &change, &old)
        && format(before).is_ok_and(|text| plain(&text) == old.text)
    {
        return Narrowed::WasClean(whole());
    }
    Narrowed::ToTheEdit(verify::apply_proven(&stored, &proposals, &wanted, format))
}
