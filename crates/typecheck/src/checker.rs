//! The calls that a host makes around an agent's tool calls.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use toolrail_process::{Cancel, Limit};
use toolrail_project::{Before, Edit, MAX_FILE_BYTES, Project, real_path};

use crate::change::{Batch, Cause, Change, Changes, decode};
use crate::disk::{Disk, Sweep};
use crate::explain::explain;
use crate::language::Role;
use crate::ledger::Origin;
use crate::report::{self, Report};
use crate::service::{Job, Service, Shared};
use crate::{LANGUAGE, TypeCheckSettings};

const STOP_WAIT: Duration = Duration::from_secs(15);
const UNFINISHED: &str = "The type check has not finished; any new errors will follow.";

/// Checks one project's edits and keeps its compilers warm. Calls may overlap.
pub struct Checker {
    shared: Arc<Shared>,
    service: OnceLock<Option<Service>>,
    /// Held from a look at the disk until its changes are queued, which keeps them in order.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    last_ticket: u64,
    is_command_running: bool,
    /// Files changed since the person's last message.
    has_changes: bool,
    /// What the model was told since then about checks that gave no answer.
    apologies: Vec<String>,
}

impl fmt::Debug for Checker {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Checker")
            .field("project", &self.shared.project)
            .finish_non_exhaustive()
    }
}

impl Checker {
    /// Reads and starts nothing yet.
    pub fn new(settings: TypeCheckSettings, project: Project) -> Self {
        let (ledger, failure, checks) = Default::default();
        let (settings, disk) = (Mutex::new(settings), Arc::new(Mutex::new(Disk::new(LANGUAGE))));
        let shared =
            Shared { language: LANGUAGE, project, settings, disk, ledger, failure, checks };
        Self { shared: Arc::new(shared), service: OnceLock::new(), state: Mutex::default() }
    }

    /// Takes settings that were read again. Called before every check.
    pub fn configure(&self, settings: TypeCheckSettings) {
        *self.shared.settings.lock() = settings;
    }

    /// The person sent a new message.
    pub fn new_prompt(&self) {
        let mut state = self.state.lock();
        *state = State { last_ticket: state.last_ticket, ..State::default() };
        self.shared.disk.lock().suspect_all();
        self.close_turn(&mut state);
    }

    /// These files are about to be edited. Returns at once.
    pub fn before_edit(&self, files: &[PathBuf]) {
        let mut state = self.state.lock();
        let seen = Instant::now();
        self.look(&mut state);
        for file in files.iter().filter(|file| self.concerns(file)) {
            let text = self.shared.disk.lock().claim(file);
            let is_source = LANGUAGE.role(file) == Some(Role::Source);
            let settings = self.shared.settings.lock().clone();
            if let Some(text) = text.filter(|_| is_source && settings.change_complexity.is_unset())
            {
                self.send(Job::Prepare(file.clone(), text, seen));
            }
        }
    }

    /// Checks a batch of edits, already formatted, waiting at most `waitMs`. A file may be listed once.
    pub fn after_edits(&self, edits: &[Edit], cancel: &Cancel) -> Option<Report> {
        let limit = self.limit(cancel);
        let mut state = self.state.lock();
        let mut disk = self.shared.disk.lock();
        disk.release();
        let mut sweep = disk.sweep();
        let (mut batch, mut small) = (Batch::default(), Batch::default());
        let complexity = self.shared.settings.lock().change_complexity.clone();
        for Edit { path, before } in edits.iter().filter(|edit| self.concerns(&edit.path)) {
            let before = sweep.batch.rewind(path, decode(before));
            // Git may have run between the look at the file and its edit.
            let before =
                before.filter(|it| !sweep.moved.is_some_and(|git| git.may_rewrite(path, it)));
            match (before, disk.follow(path)) {
                (Some(before), Some(after)) if before == after => {}
                (Some(before), Some(after)) => {
                    let change = Change { before, after };
                    let is_checked = complexity.is_reached(&change);
                    if is_checked { &mut batch } else { &mut small }
                        .changes
                        .insert(path.clone(), change);
                }
                (None, Some(after)) => drop(batch.uncompared.insert(path.clone(), after)),
                (_, None) => self.refuse(path),
            }
        }
        drop(disk);
        // A project may know an edited file by a path that leads through a link.
        let is_edited = |file: &PathBuf| {
            !batch.changes.contains_key(file) && batch.changes.contains_key(&real_path(file))
        };
        let linked: Changes =
            sweep.batch.changes.extract_if(.., |file, _| is_edited(file)).collect();
        batch.changes.extend(linked);
        let first_ticket = state.last_ticket + 1;
        self.queue_sweep(&mut state, sweep);
        self.queue(&mut state, Cause::Outside, small);
        let is_queued = self.queue(&mut state, Cause::Edit, batch);
        drop(state);
        is_queued.then(|| self.wait(&limit, first_ticket)).flatten()
    }

    /// A shell command is about to run. Costs nothing while no compiler is warm.
    pub fn before_command(&self) {
        let mut state = self.state.lock();
        self.look(&mut state);
        state.is_command_running = true;
    }

    /// A shell command ended. Never called while an edit is waiting for its check.
    pub fn after_command(&self, cancel: &Cancel) -> Option<Report> {
        let limit = self.limit(cancel);
        let mut state = self.state.lock();
        let first_ticket = state.last_ticket + 1;
        state.is_command_running = true;
        let is_queued = self.close_turn(&mut state);
        drop(state);
        is_queued.then(|| self.wait(&limit, first_ticket)).flatten()
    }

    /// Late findings that still hold. Does not wait for a running check.
    pub fn end_of_turn(&self, _cancel: &Cancel) -> Option<Report> {
        self.close_turn(&mut self.state.lock());
        self.is_idle().then(|| self.report(u64::MAX)).flatten()
    }

    /// Waits up to 15 s for running checks, and hands over what the agent was never told.
    pub fn before_stop(&self, cancel: &Cancel) -> Option<Report> {
        let mut state = self.state.lock();
        self.close_turn(&mut state);
        let service = self.service.get()?.as_ref().filter(|_| state.has_changes)?;
        drop(state);
        let is_done = self.is_idle() || service.finish(&Limit::new(STOP_WAIT, cancel));
        if !is_done && !cancel.is_cancelled() {
            let text = "The type check had not finished when the agent stopped.";
            self.shared.project.notices.once(text, text);
        }
        // Only errors are worth making the agent go on for.
        (is_done && self.shared.ledger.lock().has_untold()).then(|| self.report(u64::MAX)).flatten()
    }

    /// How many errors that the agent introduced remain.
    pub fn open_errors(&self) -> usize {
        self.shared.ledger.lock().open_errors()
    }

    /// The compiler and config for `file`, or for the project without one, a line each. Runs nothing.
    pub fn explain(&self, file: Option<&Path>) -> Vec<String> {
        explain(&self.shared.project, file)
    }

    fn is_idle(&self) -> bool {
        self.shared.checks.load(Ordering::SeqCst) == 0
    }

    fn concerns(&self, file: &Path) -> bool {
        self.shared.settings.lock().enabled && LANGUAGE.reads(file)
    }

    fn refuse(&self, file: &Path) {
        if LANGUAGE.role(file) == Some(Role::Source) && Before::read(file) == Before::Unknown {
            let (name, limit) = (self.shared.project.display(file), MAX_FILE_BYTES >> 20);
            let text =
                format!("{name} is not type-checked: it is unreadable or larger than {limit} MB.");
            self.shared.project.notices.once(&text, &text);
        }
    }

    fn limit(&self, cancel: &Cancel) -> Limit {
        Limit::new(Duration::from_millis(self.shared.settings.lock().wait_ms), cancel)
    }

    /// Looks at the disk when nothing is running any more.
    fn close_turn(&self, state: &mut State) -> bool {
        self.shared.disk.lock().release();
        let is_queued = self.look(state);
        state.is_command_running = false;
        is_queued
    }

    /// Queues what changed on the disk. Returns whether the agent answers for any of it.
    fn look(&self, state: &mut State) -> bool {
        let sweep = self.shared.disk.lock().sweep();
        self.queue_sweep(state, sweep)
    }

    fn queue_sweep(&self, state: &mut State, sweep: Sweep) -> bool {
        let is_blamed =
            state.is_command_running && sweep.moved.is_none() && !sweep.batch.reinstalled;
        self.queue(state, if is_blamed { Cause::Command } else { Cause::Outside }, sweep.batch)
            && is_blamed
    }

    fn queue(&self, state: &mut State, cause: Cause, batch: Batch) -> bool {
        if batch.is_empty() {
            return false;
        }
        state.last_ticket += 1;
        state.has_changes |= cause != Cause::Outside;
        self.send(Job::Check(Origin { ticket: state.last_ticket, cause }, batch));
        true
    }

    fn send(&self, job: Job) {
        let start = || {
            let tell = |error: &_| {
                self.shared
                    .project
                    .notices
                    .once("typecheck failed", format!("Types are not checked: {error}."));
            };
            Service::start(&self.shared).inspect_err(tell).ok()
        };
        if let Some(service) = self.service.get_or_init(start) {
            service.send(job);
        }
    }

    fn wait(&self, limit: &Limit, first_ticket: u64) -> Option<Report> {
        if self.service.get()?.as_ref()?.finish(limit) {
            return self.report(first_ticket);
        }
        let text =
            self.once_per_prompt(UNFINISHED.to_owned()).filter(|_| !limit.cancel.is_cancelled())?;
        Some(Report { text, summary: "type check still running".to_owned(), new_errors: 0 })
    }

    /// The news so far. Findings from before `first_ticket` are late.
    fn report(&self, first_ticket: u64) -> Option<Report> {
        let failure = self.shared.failure.lock().take();
        let mut news = self.shared.ledger.lock().take_news();
        news.notes.extend(failure.and_then(|text| self.once_per_prompt(text)));
        let all_from = |cause| {
            news.findings
                .iter()
                .all(|it| it.origin.cause == cause && it.origin.ticket >= first_ticket)
        };
        let when = match (all_from(Cause::Edit), all_from(Cause::Command)) {
            (true, _) => "",
            (_, true) => " appeared after that command",
            _ => " from your recent changes",
        };
        let settings = self.shared.settings.lock().clone();
        report::write(&news, when, &settings, &self.shared.project)
    }

    fn once_per_prompt(&self, text: String) -> Option<String> {
        let apologies = &mut self.state.lock().apologies;
        (!apologies.contains(&text)).then(|| apologies.push_mut(text).clone())
    }
}
