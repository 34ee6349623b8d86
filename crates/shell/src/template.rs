//! Text with `{name}` placeholders. Any other brace is itself, so a template can be JSON.

use std::iter;

use crate::ConfigError;

/// Fails on the first placeholder that is not among `known`.
pub fn check(template: &str, known: &[&str]) -> Result<(), ConfigError> {
    let mut names = pieces(template).filter_map(|(_, name)| name);
    let Some(name) = names.find(|name| !known.contains(name)) else { return Ok(()) };
    let known =
        if known.is_empty() { "none".into() } else { format!("{{{}}}", known.join("}, {")) };
    Err(ConfigError::UnknownPlaceholder { name: name.to_owned(), known })
}

/// Puts each placeholder's value in its place. Values are not searched for placeholders.
pub fn fill(template: &str, value: impl Fn(&str) -> String) -> String {
    let filled = |(text, name): (&str, Option<&str>)| {
        text.to_owned() + &name.map(&value).unwrap_or_default()
    };
    pieces(template).map(filled).collect()
}

/// Each stretch of plain text, with the name of the placeholder that follows it.
fn pieces(template: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut rest = Some(template);
    iter::from_fn(move || {
        let text = rest.take()?;
        for (at, _) in text.match_indices('{') {
            let inside = &text[at + 1..];
            let after = inside.trim_start_matches(|c: char| c.is_ascii_alphabetic());
            if after.len() < inside.len() && after.starts_with('}') {
                rest = Some(&after[1..]);
                return Some((&text[..at], Some(&inside[..inside.len() - after.len()])));
            }
        }
        Some((text, None))
    })
}
