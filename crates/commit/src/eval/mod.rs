//! Follows a script on paper, to learn which commits it makes and with what messages.
//!
//! Nothing is executed. What only a run could tell is a [hole](crate::text::HOLE). Where the
//! script may go two ways, both are followed, and afterwards only what they agree on is known.

mod builtin;
mod condition;
mod expand;
mod files;
mod flow;
mod git;
mod pattern;
mod print;
mod program;
mod read;
mod simple;
mod state;
mod wrapper;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

use self::state::{Io, State, Variable};
use crate::git::Subject;
use crate::syntax::tree::Script;
use crate::syntax::{Bounds, MAX_NESTING};

/// The work that one command may cause, in bytes handled. It bounds both time and memory.
const BUDGET: usize = 32 << 20;
const STEP_COST: usize = 128;
/// Looking a path up on the disk costs about as much as copying this many bytes.
const DISK_COST: usize = 2048;
/// Calls, compound commands and scripts within scripts, together.
const MAX_DEPTH: usize = 2 * MAX_NESTING;

/// A commit that the script makes, or may make.
pub struct Commit {
    pub subject: Subject,
    /// Where it is made, if that is known.
    pub dir: Option<PathBuf>,
    /// Whether its rules are not yet on the disk: the script writes a config, or clones the folder.
    pub has_new_rules: bool,
    /// The segment that makes it.
    pub segment: usize,
}

/// The commits of `script` in order, and whether it could be followed to its end.
pub fn commits(script: &Script, cwd: &Path, deadline: Instant) -> (Vec<Commit>, bool) {
    let mut shell = Shell {
        commits: Vec::new(),
        segment: 0,
        budget: BUDGET,
        depth: 0,
        bounds: Bounds { nesting: MAX_NESTING, deadline },
        last_name: 0,
        jumps: Jumps::default(),
        locals: Vec::new(),
        transformed: HashSet::new(),
        substitution: None,
        has_new_rules: false,
        has_cloned: false,
        has_added_work_tree: false,
    };
    shell.subshell(State::new(cwd), |shell, state| shell.script(script, state, &Io::default()));
    (shell.commits, shell.budget > 0)
}

/// What is shared by all the ways that a script may go.
struct Shell {
    commits: Vec<Commit>,
    segment: usize,
    budget: usize,
    depth: usize,
    bounds: Bounds,
    /// Numbers streams, temporary files and guesses.
    last_name: usize,
    jumps: Jumps,
    /// The values that `local` hides in the functions now running.
    locals: Vec<(String, Option<Variable>)>,
    /// Variables whose attributes change what is assigned to them.
    transformed: HashSet<String>,
    /// Whether the latest `$(…)` succeeded, which is an assignment's status.
    substitution: Option<bool>,
    has_new_rules: bool,
    has_cloned: bool,
    has_added_work_tree: bool,
}

/// The states that have left the usual order, until the construct that they jump to takes them.
#[derive(Default)]
struct Jumps {
    exited: Outcome,
    returned: Outcome,
    broke: Option<State>,
    continued: Option<State>,
}

/// The state after a command if it succeeded, and if it failed. `None` cannot happen.
#[derive(Default)]
struct Outcome {
    ok: Option<State>,
    failed: Option<State>,
}

impl Outcome {
    fn ok(state: State) -> Self {
        Self { ok: Some(state), failed: None }
    }

    fn unknown(state: State) -> Self {
        Self::of(state, None)
    }

    fn of(state: State, succeeded: Option<bool>) -> Self {
        Self {
            ok: (succeeded != Some(false)).then(|| state.clone()),
            failed: (succeeded != Some(true)).then_some(state),
        }
    }

    fn succeeded(&self) -> Option<bool> {
        (self.ok.is_some() != self.failed.is_some()).then_some(self.ok.is_some())
    }

    fn negated(self) -> Self {
        Self { ok: self.failed, failed: self.ok }
    }

    fn add(&mut self, other: Self) {
        State::add(&mut self.ok, other.ok);
        State::add(&mut self.failed, other.failed);
    }

    fn change(mut self, change: impl FnMut(&mut State)) -> Self {
        self.ok.iter_mut().chain(&mut self.failed).for_each(change);
        self
    }

    /// Makes the status the value of `$?`.
    fn remembered(mut self) -> Self {
        self.ok.iter_mut().for_each(|state| state.process.succeeded = Some(true));
        self.failed.iter_mut().for_each(|state| state.process.succeeded = Some(false));
        self
    }

    /// The state whatever the status.
    fn state(mut self) -> Option<State> {
        State::add(&mut self.ok, self.failed);
        self.ok
    }
}

impl Shell {
    /// Takes `cost` from the budget. Once this has been false, nothing more is followed.
    fn spend(&mut self, cost: usize) -> bool {
        self.budget = self.budget.saturating_sub(cost);
        self.budget > 0
    }

    fn give_up(&mut self) -> Outcome {
        self.budget = 0;
        Outcome::default()
    }

    /// One step further in, if the limits allow it.
    fn step(&mut self, state: State, follow: impl FnOnce(&mut Self, State) -> Outcome) -> Outcome {
        let is_late = Instant::now() > self.bounds.deadline;
        if is_late || self.depth == MAX_DEPTH || !self.spend(STEP_COST + state.weight()) {
            return self.give_up();
        }
        self.depth += 1;
        let outcome = follow(self, state);
        self.depth -= 1;
        outcome
    }

    /// The outcome of a test that the script itself settles, by means that are not followed, such
    /// as a regular expression. One of the two ways never runs, so no commit is judged on either
    /// until they meet again.
    fn guess(&mut self, state: State) -> Outcome {
        let question = self.new_name();
        let answered = |mut state: State, answer| {
            state.guesses.edit().insert(question, answer);
            Some(state)
        };
        Outcome { ok: answered(state.clone(), true), failed: answered(state, false) }
    }

    /// The outcome of a test. `is_settled` says that it hangs on nothing but known text.
    fn decide(&mut self, state: State, holds: Option<bool>, is_settled: bool) -> Outcome {
        if holds.is_none() && is_settled { self.guess(state) } else { Outcome::of(state, holds) }
    }

    fn new_name(&mut self) -> usize {
        self.last_name += 1;
        self.last_name
    }
}
