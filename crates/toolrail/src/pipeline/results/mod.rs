//! The shell and output jobs, applied to a host's tool results.

mod advice;
mod command;
mod footer;
mod page;
mod tool;

use std::time::{Duration, Instant};

use toolrail_output::{Cut, Cutter, FullCopy, Keep, Limits, Options, OutputSettings, Store};
use toolrail_project::Project;
use toolrail_shell::{ShellSettings, TimeUnit, Timeouts};

use super::tally::Tally;
use crate::job::Job;
use crate::protocol::results::{CommandResult, Extent, HostCut, Rewrite, ToolResult};

/// The longest that a JavaScript timer waits. A host would refuse the command for more.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(2_147_483);

/// Which of the two jobs run now.
#[derive(Clone, Copy, Debug)]
pub struct Active {
    pub shell: bool,
    pub output: bool,
}

#[derive(Debug)]
pub struct Results {
    shell: ShellSettings,
    output: OutputSettings,
    timeouts: Timeouts,
    store: Store,
    project: Project,
}

impl Results {
    pub fn new(shell: ShellSettings, output: OutputSettings, project: &Project) -> Self {
        let timeouts = shell.timeouts(&project.notices);
        Self { shell, output, timeouts, store: Store::default(), project: project.clone() }
    }

    /// Warnings for the person at the start of a session.
    pub fn warnings(&self, active: Active) -> Vec<String> {
        advice::raised_limits(&self.output).filter(|_| active.output).into_iter().collect()
    }

    /// A line for the system prompt.
    pub fn prompt_note(&self, active: Active) -> Option<String> {
        advice::prompt_note(&self.output).filter(|_| active.output)
    }

    /// The timeout to use instead of the requested one.
    pub fn timeout_ms(&self, requested: Option<f64>, active: Active) -> Option<f64> {
        // A timeout that is not positive is the host's to refuse.
        let requested = match requested {
            Some(ms) => Some(duration(ms)?),
            None => None,
        };
        let timeout = self.timeouts.apply(requested).filter(|_| active.shell)?;
        (Some(timeout) != requested).then(|| timeout.min(LONGEST_TIMEOUT).as_millis() as f64)
    }

    pub fn after_command(
        &self,
        result: CommandResult,
        active: Active,
        tally: &Tally,
    ) -> Option<Rewrite> {
        let started = Instant::now();
        let options = self.options_for(&result.tool, active);
        let rewrite = command::rewrite(self, &result, options, active.shell);
        let is_cut = is_cut(rewrite.as_ref());
        // One pass does both jobs. Its time is the cut's if there was one.
        let time_of = |job| if is_cut == (job == Job::Output) { started } else { Instant::now() };
        if active.output {
            tally.add(Job::Output, time_of(Job::Output), is_cut.into());
        }
        if active.shell {
            tally.add(Job::Shell, time_of(Job::Shell), result.ending.is_some().into());
        }
        rewrite
    }

    pub fn after_tool(&self, result: ToolResult, active: Active, tally: &Tally) -> Option<Rewrite> {
        let started = Instant::now();
        let rewrite = tool::rewrite(self, &result, self.options_for(&result.tool, active)?);
        tally.add(Job::Output, started, is_cut(rewrite.as_ref()).into());
        rewrite
    }

    /// What `job` does here, a line each.
    pub fn explain(&self, job: Job) -> Vec<String> {
        match job {
            Job::Output => advice::explain_output(&self.output, &self.store),
            _ => advice::explain_shell(&self.shell, self.timeouts),
        }
    }

    /// How the results of `tool` are cut, if they are.
    fn options_for(&self, tool: &str, active: Active) -> Option<Options> {
        Some(self.output.options_for(tool))
            .filter(|options| active.output && options.keep != Keep::All)
    }

    fn tell_if_unsaved(&self, cut: &Cut) {
        if let FullCopy::Failed(why) = &cut.full_copy {
            self.project.notices.once("full-copy", format!("cut output was not saved: {why}"));
        }
    }
}

fn duration(ms: f64) -> Option<Duration> {
    TimeUnit::Milliseconds.duration(ms)
}

fn is_cut(rewrite: Option<&Rewrite>) -> bool {
    rewrite.and_then(|rewrite| rewrite.extent.as_ref()).is_some_and(|extent| extent.is_cut)
}

impl HostCut {
    /// A cutter that has read the host's full copy, if that may and can be read.
    fn reread(&self, options: &Options) -> Option<Cutter> {
        let path = self.full_copy.as_ref().filter(|path| self.is_verbatim && path.is_file())?;
        Cutter::from_full_copy(options.clone(), path).ok()
    }
}

impl Extent {
    fn of(cut: &Cut, limits: Limits) -> Self {
        let shown_lines = cut.total_lines - cut.gaps().map(|gap| gap.lines).sum::<u64>();
        let shown_bytes: usize = cut.kept().map(|kept| kept.text.len()).sum();
        let share = |shown: f64, limit: usize| shown / limit as f64;
        Self {
            is_cut: cut.is_cut(),
            // Evidence often stops short of both limits, and then a count of lines says more.
            by_lines: share(shown_bytes as f64, limits.max_bytes)
                < share(shown_lines as f64, limits.max_lines).max(0.8),
            shown_lines,
            shown_bytes: shown_bytes as u64,
            total_lines: cut.total_lines,
            total_bytes: cut.total_bytes,
            max_lines: limits.max_lines,
            max_bytes: limits.max_bytes,
            full_copy: cut.full_copy.path().map(Into::into),
            copy_error: match &cut.full_copy {
                FullCopy::Failed(why) => Some(why.clone()),
                _ => None,
            },
        }
    }
}
