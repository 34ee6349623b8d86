//! The thread that talks to the compilers, so that no caller waits longer than it chooses to.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};
use parking_lot::Mutex;
use toolrail_process::{Cancel, Limit};
use toolrail_project::Project;

use crate::TypeCheckSettings;
use crate::change::{Batch, Cause, Text};
use crate::disk::Disk;
use crate::engine::{Engine, Files, Outcome, STACK_BYTES};
use crate::language::{Failure, Language, Result};
use crate::ledger::{Ledger, Origin};
use crate::report::count;

/// A survey goes on once no job has come for this long, and gives way to the next.
const LULL: Duration = Duration::from_millis(200);
/// The first one starts with this much time to itself, which also warms the compiler up.
const HEAD_START: Duration = Duration::from_millis(400);

pub enum Job {
    Prepare(PathBuf, Text, Instant),
    Check(Origin, Batch),
    /// Dropped once all before it are done.
    Marker(#[expect(dead_code)] Sender<()>),
}

/// What the callers and the thread share.
pub struct Shared {
    pub language: &'static dyn Language,
    pub project: Project,
    pub settings: Mutex<TypeCheckSettings>,
    pub disk: Arc<Mutex<Disk>>,
    pub ledger: Mutex<Ledger>,
    /// Why the last check gave no answer, until the model is told.
    pub failure: Mutex<Option<String>>,
    /// Checks that are queued or running.
    pub checks: AtomicUsize,
}

/// Dropping it stops the thread and its compilers.
pub struct Service {
    jobs: Option<Sender<Job>>,
    shared: Arc<Shared>,
    cancel: Cancel,
    thread: Option<JoinHandle<()>>,
}

impl Service {
    pub fn start(shared: &Arc<Shared>) -> io::Result<Self> {
        let (jobs, queue) = unbounded();
        let cancel = Cancel::default();
        let (ours, stop) = (Arc::clone(shared), cancel.clone());
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || ours.serve(&queue, &stop))?;
        Ok(Self { jobs: Some(jobs), shared: Arc::clone(shared), cancel, thread: Some(thread) })
    }

    pub fn send(&self, job: Job) {
        self.shared.checks.fetch_add(usize::from(matches!(job, Job::Check(..))), Ordering::SeqCst);
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(job));
    }

    /// Waits for the jobs sent so far. Returns whether they are done.
    pub fn finish(&self, limit: &Limit) -> bool {
        let (marker, done) = bounded(0);
        self.send(Job::Marker(marker));
        limit.receive(&done).is_ok()
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.jobs.take();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn serve(&self, queue: &Receiver<Job>, cancel: &Cancel) {
        let fresh = || {
            Engine::new(self.language, self.project.clone(), Arc::clone(&self.disk), cancel.clone())
        };
        let (mut engine, mut has_head_start) = (fresh(), true);
        while !cancel.is_cancelled() {
            let idle = Duration::from_millis(self.settings.lock().idle_ms.0);
            let first = match queue.recv_timeout(if engine.has_survey() { LULL } else { idle }) {
                Err(RecvTimeoutError::Timeout) if engine.has_survey() => {
                    survey(&mut engine, || queue.is_empty());
                    continue;
                }
                Err(RecvTimeoutError::Timeout) => {
                    engine.forget();
                    // Otherwise a command may yet fix an open error.
                    if self.ledger.lock().open_errors() == 0 {
                        engine = fresh();
                        self.disk.lock().clear();
                    }
                    queue.recv().ok()
                }
                received => received.ok(),
            };
            let Some(first) = first else { return };
            engine.set_timeout(Duration::from_millis(self.settings.lock().timeout_ms.0));
            let mut has_answered = false;
            for (job, checks) in merge([first].into_iter().chain(queue.try_iter())) {
                has_answered = matches!(job, Job::Marker(_));
                if catch_unwind(AssertUnwindSafe(|| self.run(&mut engine, job))).is_err() {
                    engine = fresh();
                    self.fail(&Failure::Crashed("toolrail lost track of it".to_owned()), true);
                }
                self.checks.fetch_sub(checks, Ordering::SeqCst);
            }
            if has_head_start && has_answered && engine.has_survey() && queue.is_empty() {
                let started = Instant::now();
                survey(&mut engine, || started.elapsed() < HEAD_START);
                has_head_start = false;
            }
        }
    }

    fn run(&self, engine: &mut Engine, job: Job) {
        match job {
            Job::Prepare(file, text, seen) => {
                // The check that follows meets any other failure itself.
                if let Err(failure @ Failure::Hung) = engine.prepare(&file, text, seen) {
                    self.fail(&failure, false);
                }
            }
            Job::Check(origin, batch) => match self.check(engine, origin, batch) {
                Ok(()) if origin.cause != Cause::Outside => *self.failure.lock() = None,
                Ok(()) => {}

                Err(failure) => self.fail(&failure, origin.cause != Cause::Outside),
            },
            Job::Marker(_) => {}
        }
    }

    fn check(&self, engine: &mut Engine, origin: Origin, mut batch: Batch) -> Result<()> {
        if origin.cause == Cause::Outside {
            let follows_install = batch.reinstalled;
            engine.absorb(batch);
            let files = self.ledger.lock().files();
            let outcome = Outcome { follows_install, ..engine.recheck(&files)? };
            self.ledger.lock().record(&outcome, origin, None);
            return Ok(());
        }
        let uncompared = std::mem::take(&mut batch.uncompared);
        if !uncompared.is_empty() {
            let files: Files = uncompared.keys().cloned().collect();
            engine.absorb(Batch { uncompared, ..Batch::default() });
            let outcome = self.recheck(engine, files.clone(), origin)?;
            for file in outcome.files.iter().filter(|it| files.contains(&it.path)) {
                let (name, errors) = (self.project.display(&file.path), file.errors.len());
                let own = match errors {
                    0 => format!("The earlier text of {name} is unknown, so the"),
                    _ => format!(
                        "{name} has {}. Its earlier text is unknown, so they may be old, and the",
                        count(errors, "type error")
                    ),
                };
                self.ledger.lock().note(format!("{own} files that use it were not checked."));
            }
        }
        let only_change =
            batch.changes.values().next().filter(|_| batch.changes.len() == 1).cloned();
        let is_stirred = !batch.stirred.is_empty();
        let outcome = engine.check(batch)?;
        let mut ledger = self.ledger.lock();
        ledger.record(&outcome, origin, only_change.filter(|_| origin.cause == Cause::Edit));
        if let Some(note) = outcome.hindrance(&self.project).filter(|_| !ledger.has_untold()) {
            ledger.note(note);
        }
        drop(ledger);
        // A file that no project holds can still be what an import was missing.
        if is_stirred {
            self.recheck(engine, Files::new(), origin)?;
        }
        Ok(())
    }

    /// Brings the open errors up to date, and checks `files` with them.
    fn recheck(&self, engine: &mut Engine, mut files: Files, origin: Origin) -> Result<Outcome> {
        files.extend(self.ledger.lock().files());
        let outcome = engine.recheck(&files)?;
        self.ledger.lock().record(&outcome, origin, None);
        Ok(outcome)
    }

    fn fail(&self, failure: &Failure, was_awaited: bool) {
        let text = format!("Types were not checked: {failure}.");
        match failure {
            Failure::Cancelled => {}
            // The model can do nothing about it.
            Failure::Unavailable(_) => self.project.notices.once(&text, &text),
            Failure::Crashed(_) | Failure::Hung => {
                let topic = if matches!(failure, Failure::Hung) {
                    "typecheck hung"
                } else {
                    "typecheck failed"
                };
                self.project.notices.once(topic, &text);
                if was_awaited {
                    *self.failure.lock() = Some(text);
                }
            }
        }
    }
}

fn survey(engine: &mut Engine, may_go_on: impl Fn() -> bool) {
    while engine.has_survey() && may_go_on() {
        engine.survey();
    }
}

/// Joins the checks that piled up, since only their last state counts. Gives each job with the
/// number of checks that it stands for.
fn merge(jobs: impl Iterator<Item = Job>) -> Vec<(Job, usize)> {
    let mut merged: Vec<(Job, usize)> = Vec::new();
    for job in jobs {
        let last_check = merged.iter_mut().rev().find_map(|(job, checks)| match job {
            Job::Check(origin, batch) => Some((origin.cause, batch, checks)),
            _ => None,
        });
        match (job, last_check) {
            (Job::Check(origin, later), Some((cause, batch, checks))) if origin.cause == cause => {
                batch.append(later);
                *checks += 1;
            }
            (job @ Job::Check(..), _) => merged.push((job, 1)),
            (Job::Prepare(..), Some((Cause::Edit, ..))) => {}
            (job, _) => merged.push((job, 0)),
        }
    }
    merged
}
