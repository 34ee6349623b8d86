//! The words for the model and for the person.

use toolrail_project::Project;

use crate::TypeCheckSettings;
use crate::change::Change;
use crate::language::Diagnostic;
use crate::ledger::{Finding, News};

const MAX_BYTES: usize = 4000;
/// Kept free for the lines that count what was left out.
const FOOTER_BYTES: usize = 120;
const MAX_LINE_BYTES: usize = 600;
const MIN_LINE_BYTES: usize = 80;
const MAX_SOURCE_BYTES: usize = 160;

/// News for the model.
#[derive(Clone, Debug)]
pub struct Report {
    /// The block for the model.
    pub text: String,
    /// One short line for the person, such as `2 new type errors in src/a.ts`.
    pub summary: String,
    /// How many errors this report calls new.
    pub new_errors: usize,
}

/// `when` completes the headline, as in `2 new type errors appeared after that command`.
pub fn write(
    news: &News,
    when: &str,
    settings: &TypeCheckSettings,
    project: &Project,
) -> Option<Report> {
    let mut closing = Vec::new();
    if news.fixed > 0 {
        let open =
            if news.still_open == 0 { "none".to_owned() } else { news.still_open.to_string() };
        closing.push(format!("{} fixed, {open} still open.", count(news.fixed, "type error")));
    }
    closing.extend(news.notes.iter().map(|note| clip(note, MAX_LINE_BYTES)));
    let Some(first) = news.findings.first() else {
        let summary = closing.first()?.trim_end_matches('.').to_owned();
        return Some(Report { text: closing.join("\n"), summary, new_errors: 0 });
    };
    let new = count(news.findings.len(), "new type error");
    let old = match news.old {
        0 => String::new(),
        1 => " (1 that was already there is not shown)".to_owned(),
        old => format!(" ({old} that were already there are not shown)"),
    };
    let mut lines = vec![format!("{new}{when}{old}:")];
    let used: usize = lines.iter().chain(&closing).map(|line| line.len() + 1).sum();
    let mut room = Room(MAX_BYTES.saturating_sub(used + FOOTER_BYTES));
    lines.extend(list(&news.findings, settings.max_errors.0 as usize, &mut room, project));
    let threshold = &settings.diff_threshold;
    let change =
        news.change.as_ref().filter(|_| news.findings.len() >= threshold.min_errors_to_show);
    let change = change.filter(|change| threshold.admits(change.texts().0, change.texts().1));
    lines.extend(closing);
    lines.extend(change.map(diff).filter(|diff| room.take(diff)));

    let files = 1 + news
        .findings
        .windows(2)
        .filter(|pair| pair[0].error.file != pair[1].error.file)
        .count();
    let others =
        if files > 1 { format!(" and {}", count(files - 1, "other file")) } else { String::new() };
    let summary = format!("{new} in {}{others}", project.display(&first.error.file));
    Some(Report { text: lines.join("\n"), summary, new_errors: news.findings.len() })
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

struct Room(usize);

impl Room {
    fn take(&mut self, line: &str) -> bool {
        self.0.checked_sub(line.len() + 1).map(|left| self.0 = left).is_some()
    }
}

/// The room goes to headlines first, then to source lines, then to explanations.
fn list(
    findings: &[Finding],
    max_errors: usize,
    room: &mut Room,
    project: &Project,
) -> Vec<String> {
    let listed = &findings[..findings.len().min(max_errors)];
    let headlines =
        |max_bytes| listed.iter().map(move |finding| headline(finding, max_bytes, project));
    // Long messages are shortened before any error is left out.
    let fits =
        |max_bytes: &usize| headlines(*max_bytes).map(|it| it.len() + 1).sum::<usize>() <= room.0;
    let max_bytes = (MIN_LINE_BYTES..=MAX_LINE_BYTES).rev().step_by(20).find(fits);
    let headlines: Vec<String> =
        headlines(max_bytes.unwrap_or(MIN_LINE_BYTES)).take_while(|line| room.take(line)).collect();
    let sources: Vec<Option<String>> = findings[..headlines.len()]
        .iter()
        .map(|finding| {
            let source = finding.source.as_ref().filter(|source| !source.is_empty())?;
            Some(format!("    {}", clip(source, MAX_SOURCE_BYTES))).filter(|line| room.take(line))
        })
        .collect();
    let (mut lines, mut unexplained) = (Vec::new(), 0);
    let unlisted = findings.len() - headlines.len();
    for ((finding, headline), source) in findings.iter().zip(headlines).zip(sources) {
        lines.push(headline);
        let explanation =
            finding.error.message.lines().skip(1).map(|line| clip(line, MAX_LINE_BYTES));
        let (total, before) = (explanation.clone().count(), lines.len());
        lines.extend(explanation.take_while(|line| room.take(line)));
        unexplained += total - (lines.len() - before);
        lines.extend(source);
    }
    if unlisted > 0 {
        lines.push(format!("… and {unlisted} more."));
    }
    if unexplained > 0 {
        lines.push(format!("({} of explanation left out.)", count(unexplained, "line")));
    }
    lines
}

fn headline(Finding { error, .. }: &Finding, max_bytes: usize, project: &Project) -> String {
    let (file, Diagnostic { line, column, code, .. }) = (project.display(&error.file), error);
    let message = clip(error.message.lines().next().unwrap_or(""), max_bytes);
    format!("{file}({line},{column}): error {code}: {message}")
}

fn diff(change: &Change) -> String {
    let (before, after) = change.texts();
    let (old, new): (Vec<&str>, Vec<&str>) = (before.lines().collect(), after.lines().collect());
    let mut text = "--- Diff ---".to_owned();
    for hunk in toolrail_diff::hunks(before, after) {
        text.extend(old[hunk.before].iter().map(|line| format!("\n- {line}")));
        text.extend(new[hunk.after].iter().map(|line| format!("\n+ {line}")));
    }
    text
}

fn clip(text: &str, max_bytes: usize) -> String {
    let kept = &text[..text.floor_char_boundary(max_bytes)];
    format!("{kept}{}", if kept.len() < text.len() { "…" } else { "" })
}
