//! What each job has done and cost so far.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::job::Job;

#[derive(Debug, Default)]
pub struct Tally(Mutex<HashMap<Job, Count>>);

#[derive(Clone, Copy, Debug, Default)]
struct Count {
    calls: usize,
    outcomes: usize,
    time: Duration,
}

impl Tally {
    /// Counts one call that began at `started`, and what came of it: files formatted, errors
    /// reported, commits blocked, results laid out or results cut.
    pub fn add(&self, job: Job, started: Instant, outcomes: usize) {
        let mut counts = self.0.lock();
        let count = counts.entry(job).or_default();
        count.calls += 1;
        count.outcomes += outcomes;
        count.time += started.elapsed();
    }

    pub fn describe(&self, job: Job) -> Option<String> {
        let Count { calls, outcomes, time } = *self.0.lock().get(&job)?;
        let (noun, verb) = match job {
            Job::Format => ("file", "formatted"),
            Job::Typecheck => ("new error", "reported"),
            Job::Commit => ("commit", "blocked"),
            Job::Shell => ("result", "laid out"),
            Job::Output => ("result", "cut"),
        };
        let (outcomes, calls) = (counted(outcomes, noun), counted(calls, "call"));
        Some(format!("so far: {outcomes} {verb} in {calls}, {} ms", time.as_millis()))
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
