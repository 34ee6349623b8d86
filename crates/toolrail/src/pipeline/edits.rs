//! From an edit to its reports: format first, then check the formatted text.

use std::collections::HashMap;
use std::mem;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use toolrail_project::{Edit, real_path};
use toolrail_settings::Files;
use toolrail_typecheck::TypeCheckSettings;

use super::batch::Batch;
use super::tally::counted;
use super::{Jobs, Tell, warn_about_settings};
use crate::job::Job;
use crate::protocol::Outgoing;
use crate::protocol::edits::{AfterEdit, BeforeEdit, Findings, Plan, Report};
use crate::sidecar::Task;

const END_OF_TURN: &str = "end of turn";
const STOP: &str = "stop";

pub struct Edits {
    state: Mutex<State>,
    read_settings: Box<dyn Fn() -> Files + Send + Sync>,
    tell: Tell,
}

#[derive(Default)]
struct State {
    batch: Batch,
    /// Formatting that a plan promised, by call.
    planned: HashMap<String, Formatting>,
    /// Until the agent edits, neither job does anything.
    agent_has_edited: bool,
    /// A command ended during a batch, and its check follows the batch's.
    command_unchecked: bool,
    /// The agent was already kept from stopping since the person last spoke.
    handed_over: bool,
    /// The agent has edited since the person was last told how many errors remain.
    owes_reminder: bool,
    check_wait: Duration,
    status: String,
}

enum Formatting {
    Edits { edits: Vec<Edit>, name_file: bool },
    Deferred { files: usize },
}

impl Edits {
    pub fn new(read_settings: Box<dyn Fn() -> Files + Send + Sync>, tell: Tell) -> Self {
        Self { state: Mutex::default(), read_settings, tell }
    }

    pub fn new_prompt(&self, jobs: &Jobs) {
        self.state.lock().handed_over = false;
        jobs.checker.new_prompt();
    }

    pub fn announce(&self, jobs: &Jobs, edit: BeforeEdit) {
        self.reread_check_settings(jobs);
        if !jobs.runs(Job::Format) && !jobs.runs(Job::Typecheck) {
            return;
        }
        let files = real_paths(&edit.files);
        if jobs.runs(Job::Typecheck) {
            jobs.checker.before_edit(&files);
        }
        self.state.lock().batch.announce(edit.call, files);
    }

    pub fn drop_call(&self, call: &str) {
        let mut state = self.state.lock();
        state.batch.drop_call(call);
        state.planned.remove(call);
    }

    pub fn plan_after_edit(&self, jobs: &Jobs, edit: AfterEdit) -> Option<Plan> {
        let (written, deleted) = (real_paths(&edit.written), real_paths(&edit.deleted));
        let mut state = self.state.lock();
        (state.agent_has_edited, state.owes_reminder) = (true, true);
        let edits = state.batch.land(&edit.call, &written, &deleted);
        let name_file = edit.nested || edits.iter().map(|edit| &edit.path).ne(&written);
        Some(state.plan(jobs, edit.call, edits, name_file))
    }

    /// Also picks up what a failed edit held up.
    pub fn plan_end_of_turn(&self, jobs: &Jobs) -> Option<Plan> {
        let mut state = self.state.lock();
        if !state.agent_has_edited {
            return None;
        }
        state.batch.drop_all_calls();
        let edits = state.batch.land(END_OF_TURN, &[], &[]);
        Some(state.plan(jobs, END_OF_TURN.into(), edits, true))
    }

    pub fn plan_stop(&self, jobs: &Jobs) -> Option<Plan> {
        let mut files =
            if jobs.runs(Job::Format) { jobs.formatter.deferred_files() } else { Vec::new() };
        files.sort();
        files.dedup();
        let mut state = self.state.lock();
        state.planned.insert(STOP.into(), Formatting::Deferred { files: files.len() });
        state.agent_has_edited.then(|| Plan { call: STOP.into(), files })
    }

    pub fn format(&self, jobs: &Jobs, call: &str, task: &Task) -> Findings {
        let started = Instant::now();
        let planned = self.state.lock().planned.remove(call);
        let (report, heading) = match planned {
            None => return Findings::default(),
            Some(Formatting::Deferred { files }) => {
                task.allow(jobs.formatter.time_allowed(files));
                (jobs.formatter.run_deferred(&task.cancel), None)
            }
            Some(Formatting::Edits { edits, name_file }) => {
                task.allow(jobs.formatter.time_allowed(edits.len()));
                // A report on several files names each by itself.
                let heading =
                    (name_file && edits.len() == 1).then(|| jobs.project.display(&edits[0].path));
                (jobs.formatter.format(&edits, &task.cancel), heading)
            }
        };
        jobs.tally.add(Job::Format, started, report.changed.len());
        let warning = report.changed.is_empty();
        let mut state = self.state.lock();
        report.changed.into_iter().for_each(|edit| state.batch.touch(edit));
        if report.text.is_empty() {
            return Findings::default();
        }
        let text = heading.map_or_else(String::new, |file| format!("{file}:\n")) + &report.text;
        Findings { reports: vec![Report { text, summary: report.summary, warning }], go_on: false }
    }

    pub fn check(&self, jobs: &Jobs, call: &str, task: &Task) -> Findings {
        let mut state = self.state.lock();
        state.planned.remove(call);
        let Some(edits) = state.batch.finish(call) else { return Findings::default() };
        let after_command = mem::take(&mut state.command_unchecked);
        let may_hand_over = call == STOP && !state.handed_over;
        drop(state);

        let (checker, cancel) = (&jobs.checker, &task.cancel);
        let mut findings = self.checked(jobs, task, || {
            let reports = [
                (!edits.is_empty()).then(|| checker.after_edits(&edits, cancel)),
                after_command.then(|| checker.after_command(cancel)),
                (call == END_OF_TURN).then(|| checker.end_of_turn(cancel)),
                (call == STOP).then(|| checker.before_stop(cancel)),
            ];
            reports.into_iter().flatten().flatten().collect()
        });
        if may_hand_over && findings.reports.iter().any(|report| report.warning) {
            self.state.lock().handed_over = true;
            findings.go_on = true;
        } else if call == STOP {
            self.tell_what_remains(jobs);
        }
        findings
    }

    /// Whether the command's changes are to be checked.
    pub fn before_command(&self, jobs: &Jobs) -> bool {
        let watched = jobs.runs(Job::Typecheck) && self.state.lock().agent_has_edited;
        if watched {
            jobs.checker.before_command();
        }
        watched
    }

    pub fn check_command(&self, jobs: &Jobs, task: &Task) -> Findings {
        let mut state = self.state.lock();
        if !state.batch.is_idle() {
            // A check now would blame the command for its siblings' edits.
            state.command_unchecked = true;
            return Findings::default();
        }
        drop(state);
        self.checked(jobs, task, || jobs.checker.after_command(&task.cancel).into_iter().collect())
    }

    pub fn show_status(&self, jobs: &Jobs) {
        let mut parts = vec!["toolrail".to_owned()];
        parts.extend(open_errors(jobs).map(|open| counted(open, "type error")));
        parts.extend(jobs.switched_off.lock().iter().map(|job| format!("{job} off")));
        let text = parts.join(" · ");
        if mem::replace(&mut self.state.lock().status, text.clone()) != text {
            (self.tell)(&Outgoing::Status { text });
        }
    }

    fn checked(
        &self,
        jobs: &Jobs,
        task: &Task,
        check: impl FnOnce() -> Vec<toolrail_typecheck::Report>,
    ) -> Findings {
        if !jobs.runs(Job::Typecheck) {
            return Findings::default();
        }
        // One request can wait for both a batch's check and a command's.
        task.allow(self.state.lock().check_wait.saturating_mul(2));
        let started = Instant::now();
        let reports = check();
        jobs.tally.add(
            Job::Typecheck,
            started,
            reports.iter().map(|report| report.new_errors).sum(),
        );
        self.show_status(jobs);
        let report = |toolrail_typecheck::Report { text, summary, new_errors, .. }| Report {
            text,
            summary,
            warning: new_errors > 0,
        };
        Findings { reports: reports.into_iter().map(report).collect(), go_on: false }
    }

    fn tell_what_remains(&self, jobs: &Jobs) {
        let is_owed = mem::take(&mut self.state.lock().owes_reminder);
        if let Some(open) = open_errors(jobs).filter(|_| is_owed) {
            let verb = if open == 1 { "remains" } else { "remain" };
            let text = format!("{} from the agent's changes {verb}.", counted(open, "type error"));
            (self.tell)(&Outgoing::Reminder { text });
        }
    }

    /// Users of pi-ts-prelint expect its settings to apply without a reload.
    fn reread_check_settings(&self, jobs: &Jobs) {
        let files = (self.read_settings)();
        let mut loaded = files.load::<TypeCheckSettings>();
        loaded.problems.extend(files.problems());
        loaded.problems.retain(|problem| !jobs.provenance.problems.contains(problem));
        warn_about_settings(&jobs.project, &loaded.problems);
        self.state.lock().check_wait = Duration::from_millis(loaded.value.wait_ms);
        jobs.set_enabled(Job::Typecheck, loaded.value.enabled);
        jobs.checker.configure(loaded.value);
    }
}

impl State {
    fn plan(&mut self, jobs: &Jobs, call: String, edits: Vec<Edit>, name_file: bool) -> Plan {
        if !jobs.runs(Job::Format) {
            return Plan { call, files: Vec::new() };
        }
        let files = edits.iter().map(|edit| edit.path.clone()).collect();
        self.planned.insert(call.clone(), Formatting::Edits { edits, name_file });
        Plan { call, files }
    }
}

fn open_errors(jobs: &Jobs) -> Option<usize> {
    jobs.runs(Job::Typecheck).then(|| jobs.checker.open_errors()).filter(|&open| open > 0)
}

fn real_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = paths.iter().map(|path| real_path(path)).collect();
    paths.sort();
    paths.dedup();
    paths
}
