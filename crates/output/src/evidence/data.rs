//! Tells data from a log. In a source file or a diff, the word "error" explains nothing, and
//! picking lines by it would only make the text unreadable.

use std::path::Path;

use super::line::Line;
use super::words::Tone;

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

/// Whether the text itself is a diff, one JSON or XML value, a table, source code, or a few huge
/// lines, with no failure reported outside that form.
pub fn looks_like_data(lines: &[Line], exit_code: Option<i32>) -> bool {
    let filled = || lines.iter().filter(|line| !line.is_blank);
    let (Some(first), Some(last)) = (filled().next(), filled().next_back()) else { return true };
    let is_mostly = |percent: usize, has_form: &dyn Fn(&str) -> bool| {
        let mut count = 0;
        for line in filled() {
            match has_form(line.text) {
                true => count += 1,
                false if line.tone == Tone::Failure => return false,
                false => {}
            }
        }
        count * 100 >= filled().count() * percent
    };
    if last.end() / last.start.line > 1024 && is_mostly(0, &|line| line.len() > 1024) {
        return true;
    }
    if ["diff ", "--- ", "commit "].iter().any(|start| first.text.starts_with(start)) {
        let has_hunks = lines.iter().any(|line| line.text.starts_with("@@ -"));
        if has_hunks && is_mostly(50, &|line| line.starts_with([' ', '+', '-', '@'])) {
            return true;
        }
    }
    if exit_code.is_some_and(|code| code != 0) {
        return false;
    }
    let is_table = |separator: char| {
        let columns = first.text.matches(separator).count();
        columns > 0 && is_mostly(98, &|line| line.matches(separator).count() >= columns)
    };
    let is_one_value = matches!((first.text.trim(), last.text.trim()), ("{", "}") | ("[", "]"))
        || first.text.trim_start_matches('\u{feff}').starts_with("<?xml");
    is_one_value || [',', '\t', ';'].into_iter().any(is_table) || is_mostly(60, &is_code)
}

fn is_code(line: &str) -> bool {
    // A search hit is code behind `path:12:`.
    let line = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
        [_, number, code] if number.parse::<u32>().is_ok() => code.trim_ascii(),
        _ => line.trim_ascii(),
    };
    line.ends_with([';', '{', '}', ',', '(', '[', ':', '>'])
        || line.starts_with(['/', '*', '#', ')', '"'])
        || line.contains(" = ")
        || line.split(' ').next().is_some_and(|word| KEYWORDS.contains(&word))
        || line
            .split_once('(')
            .is_some_and(|(callee, _)| !callee.contains(' ') && line.ends_with(')'))
}
