//! Guesses at what a faulty subject was meant to be. The rules decide which guess is offered.

/// Other words that people use for a type.
const SYNONYMS: [(&str, &[&str]); 7] = [
    ("feat", &["feature", "features", "feats"]),
    ("fix", &["bug", "bugfix", "hotfix", "fixed", "fixes"]),
    ("docs", &["doc", "documentation"]),
    ("test", &["tests", "testing"]),
    ("refactor", &["refactoring", "refactored"]),
    ("perf", &["performance"]),
    ("chore", &["chores"]),
];

/// These say what kind of change it is even as the first word of a sentence.
const VERBS: [&str; 2] = ["fix", "refactor"];

/// The guesses, the least changed first.
pub fn guesses(subject: &str) -> Vec<String> {
    let Some((start, description)) = tidy(subject) else { return Vec::new() };
    let (first, rest) = description.split_at(description.ceil_char_boundary(1));
    // A capital after the first letter marks a name or an acronym.
    let is_name = rest.split(' ').next().is_some_and(|word| word.contains(char::is_uppercase));
    let lowered = if is_name { description.to_owned() } else { first.to_lowercase() + rest };
    [description, &lowered]
        .iter()
        .flat_map(|text| {
            [format!("{start}: {text}"), format!("{start}: {}", text.trim_end_matches('.'))]
        })
        .collect()
}

/// The part before the colon in good form, and the description.
fn tidy(subject: &str) -> Option<(String, &str)> {
    // An emoji or a bracket may stand in front.
    let text = subject.trim().trim_start_matches(|c: char| !c.is_alphanumeric() && c != ':');
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let word = word.to_lowercase();
    let synonym = SYNONYMS.iter().find(|(_, others)| others.contains(&word.as_str()));
    let kind = synonym.map_or(word.as_str(), |(kind, _)| kind);

    let early_mark = rest.trim_start().strip_prefix('!');
    let rest = early_mark.unwrap_or(rest);
    let scoped =
        rest.trim_start().strip_prefix(['(', '（']).and_then(|rest| rest.split_once([')', '）']));
    let (scope, rest) = scoped.map_or(("", rest), |(scope, rest)| (scope.trim(), rest));
    let late_mark = rest.trim_start().strip_prefix('!');
    let rest = late_mark.unwrap_or(rest);

    let is_sentence = rest.starts_with(' ') && (scoped.is_some() || VERBS.contains(&kind));
    let separated =
        rest.trim_start().strip_prefix([':', '：', ']']).or_else(|| rest.strip_prefix(" - "));
    let description = separated.or(is_sentence.then_some(rest))?.trim_start_matches(':').trim();
    let scope = if scope.is_empty() { String::new() } else { format!("({scope})") };
    let mark = if early_mark.or(late_mark).is_some() { "!" } else { "" };
    Some((format!("{kind}{scope}{mark}"), description))
}
