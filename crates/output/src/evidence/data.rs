//! Tells data from a log. In a source file or a diff, the word "error" explains nothing, and
//! picking lines by it would only make the text unreadable.

use std::path::Path;

use super::line::Line;
use super::words::{self, Tone};

/// Programs whose output is what was asked for, and no report on their work.
const QUERIES: &[&str] = &[
    "grep", "egrep", "fgrep", "rg", "ag", "find", "fd", "ls", "tree", "du", "diff", "jq", "yq",
    "xxd", "hexdump", "od", "base64", "strings", "nm", "objdump", "env", "printenv", "ps", "man",
];
const GIT_QUERIES: &[&str] =
    &["diff", "show", "log", "blame", "grep", "ls-files", "ls-tree", "status"];
/// Programs that print files, which may be logs.
const READERS: &[&str] =
    &["cat", "head", "tail", "sed", "awk", "nl", "bat", "sort", "uniq", "cut", "tr"];
const LOG_EXTENSIONS: &[&str] = &["log", "out", "err", "txt", "output", "tap", "jsonl"];
const SILENT: &[&str] = &["cd", "echo", "printf", "pwd", "true", "export", "set", "wc"];
const SOURCE_OPENINGS: &[&str] =
    &["#!", "# ", "//", "/*", "\"\"\"", "import ", "from ", "package "];
const KEYWORDS: &[&str] = &[
    "def", "class", "import", "from", "return", "raise", "if", "else", "for", "end", "pass", "fi",
];

/// Whether `command` only runs programs that print data. A wrong guess only changes which lines
/// are kept, so the command is split plainly and not parsed.
pub fn prints_data(command: &str) -> bool {
    let command = without_quoted_operators(command).replace("&&", ";").replace("||", ";");
    let verdicts = command.split([';', '\n']).filter_map(|pipeline| {
        let mut stages = pipeline.split('|');
        let source = stages.next().and_then(source_prints_data);
        if stages.all(is_filter) { source } else { Some(false) }
    });
    verdicts.min() == Some(true)
}

fn is_filter(stage: &str) -> bool {
    let program = stage.split_whitespace().next().unwrap_or_default();
    [QUERIES, READERS, SILENT].iter().any(|programs| programs.contains(&program))
}

fn without_quoted_operators(command: &str) -> String {
    let mut open = None;
    let is_kept = |c: &char| {
        match open {
            None if matches!(c, '\'' | '"') => open = Some(*c),
            Some(quote) if quote == *c => open = None,
            None => return true,
            Some(_) => return !matches!(c, ';' | '|' | '&' | '\n' | ' '),
        }
        false
    };
    command.chars().filter(is_kept).collect()
}

/// `None` if the command prints next to nothing.
fn source_prints_data(command: &str) -> Option<bool> {
    let mut words = command.split_whitespace().skip_while(|word| word.contains('='));
    let program = words.next()?.rsplit('/').next()?;
    if SILENT.contains(&program) {
        return None;
    }
    if program == "git" {
        while let Some(word) = words.next() {
            match word {
                "-C" | "-c" => _ = words.next(),
                _ if word.starts_with('-') => {}
                _ => return Some(GIT_QUERIES.contains(&word)),
            }
        }
    }
    if READERS.contains(&program) {
        let extensions = words.filter_map(|word| Path::new(word).extension()?.to_str());
        let is_log = |extension: &str| {
            LOG_EXTENSIONS.contains(&extension) || extension.parse::<u32>().is_ok()
        };
        return Some(extensions.map(is_log).max() == Some(false));
    }
    Some(QUERIES.contains(&program) && !words.any(|word| word.starts_with("-exec")))
}

/// Whether the text itself is a few huge lines, a diff, a JSON, XML, YAML or Markdown document,
/// a table or source code.
pub fn looks_like_data(lines: &[Line], exit_code: Option<i32>) -> bool {
    let lines: Vec<_> = lines.iter().filter(|line| !line.is_blank).collect();
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return true };
    let opening = first.text.trim_start_matches('\u{feff}').trim_ascii();
    let opens_with = |starts: &[&str]| starts.iter().any(|start| opening.starts_with(start));
    let is_mostly = |percent: usize, has_form: &dyn Fn(&str) -> bool| {
        let mut others = lines.iter().filter(|line| !has_form(line.text));
        let most_others = lines.len() * (100 - percent) / 100;
        others.by_ref().take(most_others).all(|line| !is_report(line)) && others.next().is_none()
    };
    let is_blob = last.end() / last.start.line > 1024 && is_mostly(0, &|line| line.len() > 1024);
    let has_line = |start: &str| lines.iter().any(|line| line.text.starts_with(start));
    let opens_as_diff = opens_with(&["diff ", "--- ", "commit "]);
    let least_diff = if opens_as_diff { 50 } else { 85 };
    let is_diff = has_line("@@ -")
        && (opens_as_diff || has_line("diff --git"))
        && is_mostly(least_diff, &|line| line.starts_with([' ', '+', '-', '@']));
    if is_blob || is_diff {
        return true;
    }
    let is_document = matches!((opening, last.text.trim_ascii()), ("{", "}") | ("[", "]"))
        || (opens_with(&["<"]) && last.text.trim_ascii().ends_with('>'));
    let is_markdown =
        || opens_with(&["# "]) && lines.iter().filter(|line| is_subheading(line.text)).count() > 2;
    let is_table = |separator: char| {
        let columns = opening.matches(separator).count();
        // One bar is a margin, as in `web-1 | ready`.
        columns > usize::from(separator == '|')
            && is_mostly(98, &|line| line.matches(separator).count() >= columns)
    };
    let is_source = || is_mostly(if opens_with(SOURCE_OPENINGS) { 35 } else { 60 }, &is_code);
    let is_yaml = || {
        is_mostly(80, &is_entry)
            && is_mostly(60, &|line| line.starts_with([' ', '-']))
            && lines.iter().all(|line| line.tone < Tone::Failure || is_entry(line.text))
    };
    // A log can have the form of a table or of code: `10:00:00,123 INFO …`, `FAIL⇥pkg⇥0.1s`.
    let is_log = lines.iter().any(|line| opens_with_failure(line));
    exit_code.is_none_or(|code| code == 0)
        && (is_document
            || (!is_log
                && ([',', '\t', ';', '|'].into_iter().any(is_table)
                    || is_source()
                    || is_yaml()
                    || is_markdown())))
}

/// Whether a line that breaks the form is a program's report: `KeyError: 1`, `cp: cannot stat`.
fn is_report(line: &Line) -> bool {
    let names_program = line.content.split(' ').next().is_some_and(|word| word.ends_with(':'));
    line.indent < 2
        && (line.tone == Tone::Failure || (line.tone == Tone::Complaint && names_program))
}

fn opens_with_failure(line: &Line) -> bool {
    let text = if line.indent == 0 { line.content } else { "" };
    let first_word = text.trim_start_matches('[').split(|c: char| !c.is_alphabetic()).next();
    let has_level = ["level\":", "severity\":"].iter().any(|key| line.content.contains(key));
    line.tone == Tone::Failure
        && (line.is_stamped
            || has_level
            || first_word.is_some_and(|word| words::tone(word) == Tone::Failure))
}

fn is_subheading(line: &str) -> bool {
    line.starts_with("## ") && !line.trim_ascii_end().ends_with('#')
}

/// `name: value` or `- name:`, but not `ERROR: lost` or `a.c:12: unused`.
fn is_entry(line: &str) -> bool {
    let key = line.trim_start_matches([' ', '-']).split_ascii_whitespace().next();
    key.is_some_and(|key| {
        key.ends_with(':') && key.contains(char::is_lowercase) && !words::has_location(key)
    })
}

fn is_code(line: &str) -> bool {
    // A search hit is code behind `path:12:`.
    let line = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
        [_, number, code] if number.parse::<u32>().is_ok() => code.trim_ascii(),
        _ => line.trim_ascii(),
    };
    line.ends_with([';', '{', '}', ',', '(', '[', ':', '>'])
        || line.starts_with(['*', ')', '"'])
        || ["//", "/*"].iter().any(|comment| line.starts_with(comment))
        || line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric))
        || line.contains(" = ")
        || line.split(' ').next().is_some_and(|word| KEYWORDS.contains(&word))
        || line
            .split_once('(')
            .is_some_and(|(callee, _)| !callee.contains(' ') && line.ends_with(')'))
}
