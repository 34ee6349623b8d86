//! A shell command's result: cut, then laid out.

use std::borrow::Cow;
use std::collections::BTreeMap;

use toolrail_output::{Cut, Cutter, FullCopy, Gap, Keep, Limits, Options, Piece};
use toolrail_project::Trust;
use toolrail_shell::{FormatterChoice, Layout, Message, Report, Run, StoppedBy};

use super::{Results, duration, footer};
use crate::protocol::results::{CommandResult, Ending, Extent, FormatterCall, HostCut, Rewrite};

/// Cuts with `options`, if any, and lays the result out if `lay_out` is set and its ending known.
pub fn rewrite(
    results: &Results,
    result: &CommandResult,
    options: Option<Options>,
    lay_out: bool,
) -> Option<Rewrite> {
    let laid_out = result.ending.filter(|_| lay_out).map(|end| LaidOut::new(results, result, end));
    let Some(options) = options else {
        return Some(laid_out?.under_host_cut(results, result));
    };
    let limits = options.limits;
    let (mut cutter, unread) = feed(results, result, options);
    if let Some(Ending::Exited { code }) = result.ending {
        cutter.set_exit_code(Some(code as i32));
    }
    let (cut, text) = cutter.finish_with(|cut| {
        let cut = after_gap(cut, unread);
        match &laid_out {
            Some(laid_out) => laid_out.text(laid_out.report(&cut), limits),
            None => in_host_layout(&cut, limits, &result.status_text),
        }
    });
    let cut = after_gap(&cut, unread);
    results.tell_if_unsaved(&cut);
    let is_unchanged =
        result.host_cut.is_none() && !cut.is_cut() && cut.total_bytes == result.output.len() as u64;
    if is_unchanged && laid_out.is_none() {
        return None;
    }
    let formatter = laid_out
        .and_then(|laid_out| laid_out.module_call(results, || laid_out.report(&cut), &cut, limits));
    Some(Rewrite { texts: vec![text], extent: Some(Extent::of(&cut, limits)), formatter })
}

/// A cutter with as much of the output as can be had, and the host's cut if that is not all.
fn feed<'a>(
    results: &Results,
    result: &'a CommandResult,
    options: Options,
) -> (Cutter, Option<&'a HostCut>) {
    let options = Options { command: Some(result.command.clone()), ..options };
    let mut cutter = match &result.host_cut {
        None => Cutter::saving(options, &results.store),
        Some(host_cut) => match host_cut.reread(&options) {
            Some(cutter) => return (cutter, None),
            // A copy of the end alone would be no full copy.
            None => Cutter::new(options),
        },
    };
    cutter.push(result.output.as_bytes());
    (cutter, result.host_cut.as_ref())
}

/// `cut`, which is of the end that a host kept, as a cut of the whole output.
fn after_gap<'a>(cut: &'a Cut, host_cut: Option<&HostCut>) -> Cow<'a, Cut> {
    let Some(host_cut) = host_cut else { return Cow::Borrowed(cut) };
    let (lines, bytes) = (host_cut.omitted_lines, host_cut.omitted_bytes);
    let mut cut = cut.clone();
    for piece in &mut cut.pieces {
        let (first, last) = match piece {
            Piece::Kept(kept) => (&mut kept.first_line, &mut kept.last_line),
            Piece::Gap(gap) => (&mut gap.first_line, &mut gap.last_line),
        };
        (*first, *last) = (*first + lines, *last + lines);
    }
    if let Some(Piece::Gap(gap)) = cut.pieces.first_mut() {
        *gap = Gap { first_line: 1, lines: gap.lines + lines, bytes: gap.bytes + bytes, ..*gap };
    } else {
        let ends_inside = host_cut.starts_inside;
        let last_line = lines + u64::from(ends_inside);
        let gap = Gap { first_line: 1, last_line, starts_inside: false, ends_inside, lines, bytes };
        cut.pieces.insert(0, Piece::Gap(gap));
    }
    cut.total_lines += lines;
    cut.total_bytes += bytes;
    cut.full_copy = match host_cut.full_copy.clone().filter(|path| path.is_file()) {
        Some(path) => FullCopy::Saved(path),
        None => FullCopy::Failed("the agent has no copy of the whole output".into()),
    };
    Cow::Owned(cut)
}

/// Output, footer and status, as a host arranges them itself.
fn in_host_layout(cut: &Cut, limits: Limits, status: &str) -> String {
    if !cut.is_cut() {
        return footer::paragraphs(&[&cut.render(), status]);
    }
    let footer = footer::line(cut, limits, &footer::Whole::of(cut), cut.full_copy.pointer().trim());
    footer::paragraphs(&[&footer::body(cut), &footer, status])
}

/// A host stops the command's process group, and these programs start one of their own.
fn may_leave_its_group(command: &str) -> bool {
    let mut words = command.split(|it: char| it.is_whitespace() || ";&|(/\"'`".contains(it));
    words.any(|word| matches!(word, "timeout" | "gtimeout" | "setsid"))
}

/// All that the layout needs besides the output.
struct LaidOut {
    layout: Layout,
    run: Run,
    notes: Vec<Message>,
}

impl LaidOut {
    fn new(results: &Results, result: &CommandResult, ending: Ending) -> Self {
        let (exit_code, stopped_by) = match ending {
            Ending::Exited { code } => (Some(code as i32), None),
            Ending::TimedOut | Ending::Outlived { .. } => (None, Some(StoppedBy::Timeout)),
            Ending::Aborted => (None, Some(StoppedBy::Abort)),
            Ending::Terminated => (None, None),
        };
        let timeout = result.timeout_ms.and_then(duration);
        let requested = result.requested_timeout_ms.and_then(duration);
        let mut notes = Vec::new();
        // Something else may have had the last word on the timeout.
        if results.timeouts.apply(requested) == timeout {
            notes.extend(results.timeouts.note(requested, stopped_by == Some(StoppedBy::Timeout)));
        }
        if let Ending::Outlived { code, after_ms } = ending {
            notes.push(Message::BackgroundOutput { code: code as i32, duration_ms: after_ms });
        }
        if stopped_by.is_some() && may_leave_its_group(&result.command) {
            notes.push(Message::UnconfirmedStop);
        }
        let run = Run {
            command: result.command.clone(),
            cwd: results.project.cwd.clone(),
            exit_code,
            duration_ms: result.duration_ms,
            timeout_ms: timeout.map(|timeout| timeout.as_millis() as u64),
            stopped_by,
            ..Run::default()
        };
        Self { layout: results.shell.layout(&result.tool, &results.project.notices), run, notes }
    }

    fn report(&self, cut: &Cut) -> Report {
        self.layout.report(&self.run, cut, &self.notes)
    }

    fn text(&self, report: Report, limits: Limits) -> String {
        self.layout.present(report, limits).text()
    }

    /// The layout around the host's own cut and footer.
    fn under_host_cut(&self, results: &Results, result: &CommandResult) -> Rewrite {
        let mut cutter =
            Cutter::new(Options { keep: Keep::All, clean: true, ..Options::default() });
        cutter.push(result.output.as_bytes());
        let (cut, _) = cutter.finish();
        let mut report = self.report(&cut);
        if let (Some(host_cut), Some(output)) = (&result.host_cut, &mut report.output) {
            output.text = footer::paragraphs(&[&output.text, &host_cut.footer]);
            (output.head, output.tail) = (String::new(), Some(output.text.clone()));
            output.omitted_lines = host_cut.omitted_lines;
            output.omitted_bytes = host_cut.omitted_bytes;
            output.total_lines += host_cut.omitted_lines;
            output.total_bytes += host_cut.omitted_bytes;
            output.spill.clone_from(&host_cut.full_copy);
        }
        let limits = Limits::default();
        let formatter = self.module_call(results, || report.clone(), &cut, limits);
        Rewrite { texts: vec![self.text(report, limits)], extent: None, formatter }
    }

    fn module_call(
        &self,
        results: &Results,
        report: impl FnOnce() -> Report,
        cut: &Cut,
        limits: Limits,
    ) -> Option<FormatterCall> {
        let FormatterChoice::Module(module) = &results.shell.formatter else { return None };
        let text = |message: Message| self.layout.messages.text(&message);
        let status = text(Message::status_of(&self.run));
        let messages = BTreeMap::from([
            ("exited", status.clone()),
            ("timedOut", status),
            ("noOutput", text(Message::NoOutput)),
            ("omitted", Message::omissions(cut).next().map(text).unwrap_or_default()),
        ]);
        let project_is_trusted = results.project.trust == Trust::Granted;
        let (module, report) = (module.clone(), report());
        Some(FormatterCall { module, project_is_trusted, report, limits, messages })
    }
}
