//! commitlint's letter cases.

/// Whether `text` is in the case `name`. `None` where that hangs on how commitlint finds words.
pub fn has(text: &str, name: &str) -> Option<bool> {
    let text = without_quotations(text);
    let text = text.trim();
    let Some(first) = text.chars().next().filter(|first| !first.is_ascii_digit()) else {
        return Some(true);
    };
    let is_lower =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_capitalised =
        |word: &str| word.strip_prefix(|c: char| c.is_ascii_uppercase()).is_some_and(is_lower);
    let is_break = |c: char| c.is_ascii() && !c.is_alphanumeric();
    let joined_by = |mark| {
        let is_foreign = |c: char| c.is_ascii_uppercase() || (is_break(c) && c != mark);
        (text.split(mark).all(is_lower), text.contains(is_foreign))
    };
    let (surely, surely_not) = match name {
        "lower-case" | "lowercase" | "lowerCase" => return Some(text.to_lowercase() == text),
        "upper-case" | "uppercase" => return Some(text.to_uppercase() == text),
        "sentence-case" | "sentencecase" => return Some(first.to_uppercase().eq([first])),
        _ if !first.is_ascii_alphabetic() => return None,
        "kebab-case" => joined_by('-'),
        "snake-case" => joined_by('_'),
        "camel-case" => (is_lower(text), first.is_uppercase() || text.contains(is_break)),
        "pascal-case" => (is_capitalised(text), first.is_lowercase() || text.contains(is_break)),
        "start-case" => (
            text.split(' ').all(is_capitalised),
            text.split(' ').any(|word| word.starts_with(|c: char| c.is_ascii_lowercase())),
        ),
        _ => return None,
    };
    (surely != surely_not).then_some(surely)
}

/// Quoted text may be a name, so its case is free.
fn without_quotations(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some(start) = text.find(['`', '"', '\'']) {
        let (quote, rest) = text[start..].split_at(1);
        let after = rest.split_once(quote).map(|(_, after)| after);
        kept.push_str(&text[..start + usize::from(after.is_none())]);
        text = after.unwrap_or(rest);
    }
    kept + text
}
