//! The order in which commands run: chains, pipelines, branches, loops and calls.

use std::mem::{replace, take};
use std::rc::Rc;

use super::pattern::{self, Pattern};
use super::state::{ARGUMENTS, Io, Sink, State};
use super::{Outcome, Shell, condition};
use crate::logic;
use crate::syntax::parse_inner;
use crate::syntax::tree::{Arm, Chain, Command, Form, Pipeline, Script, Word};
use crate::text::{HOLE, is_known};

/// A loop that still changes what is known after this many rounds is not followed further.
const MAX_ROUNDS: usize = 8;
/// After this many rounds, a loop is followed as if its count were unknown.
const MAX_CERTAIN_ROUNDS: usize = 100;
/// Parsing a byte costs about as much as copying this many.
const PARSE_COST: usize = 16;

impl Shell {
    pub(super) fn script(&mut self, script: &Script, state: State, io: &Io) -> Outcome {
        let mut outcome = Outcome::ok(state);
        for chain in script {
            let Some(state) = take(&mut outcome).state() else { break };
            outcome = if chain.in_background {
                let started = self.subshell(state, |shell, state| shell.chain(chain, state, io));
                Outcome { ok: started.state(), failed: None }.remembered()
            } else {
                self.chain(chain, state, io)
            };
        }
        outcome
    }

    /// A script that is given as text.
    pub(super) fn source(&mut self, source: &str, mut state: State, io: &Io) -> Outcome {
        let affordable = self.spend(source.len() * PARSE_COST);
        match affordable.then(|| parse_inner(source, self.bounds)).flatten() {
            Some(script) => self.script(&script, state, io),
            None => {
                state.process.variables.edit().clear();
                self.unknown_program(state, io)
            }
        }
    }

    fn chain(&mut self, chain: &Chain, state: State, io: &Io) -> Outcome {
        let mut outcome = Outcome::ok(state);
        for (index, pipeline) in chain.pipelines.iter().enumerate() {
            let start = if pipeline.after_failure { &mut outcome.failed } else { &mut outcome.ok };
            let Some(state) = start.take() else { continue };
            let is_tested = pipeline.negated || index + 1 < chain.pipelines.len();
            let mut ended = if is_tested {
                without_errexit(state, |state| self.pipeline(pipeline, state, io))
            } else {
                self.pipeline(pipeline, state, io)
            };
            if !is_tested && fails_by_itself(pipeline) {
                let failed = ended.failed.take_if(|state| state.process.exits_on_error);
                self.jumps.exited.add(Outcome { ok: None, failed });
            }
            outcome.add(if pipeline.negated { ended.negated() } else { ended }.remembered());
        }
        outcome
    }

    fn condition(&mut self, script: &Script, state: State, io: &Io) -> Outcome {
        without_errexit(state, |state| self.script(script, state, io))
    }

    fn pipeline(&mut self, pipeline: &Pipeline, mut state: State, io: &Io) -> Outcome {
        let Some((last, earlier)) = pipeline.commands.split_last() else {
            return Outcome::ok(state);
        };
        if earlier.is_empty() {
            return self.command(last, state, io);
        }
        let pipe = self.new_name();
        let mut io = io.clone();
        let mut may_have_failed = false;
        for command in earlier {
            let text =
                self.capture(&mut state, &io, |shell, state, io| shell.command(command, state, io));
            may_have_failed |= self.substitution != Some(true);
            state.streams.edit().insert(pipe, text);
            io.stdin = Some(pipe);
        }
        let outcome = self.subshell(state, |shell, state| shell.command(last, state, &io));
        let mut outcome = outcome.change(|state| drop(state.streams.edit().remove(&pipe)));
        // With `pipefail`, any of the commands may decide the status.
        if may_have_failed {
            State::add(&mut outcome.failed, outcome.ok.clone());
        }
        outcome
    }

    pub(super) fn subshell(
        &mut self,
        mut state: State,
        follow: impl FnOnce(&mut Self, State) -> Outcome,
    ) -> Outcome {
        let process = state.process.clone();
        state.process.on_exit = None;
        let (outer, locals) = (take(&mut self.jumps), self.locals.len());
        let mut outcome = follow(self, state);
        let inner = replace(&mut self.jumps, outer);
        self.locals.truncate(locals);
        outcome.add(inner.exited);
        outcome.add(inner.returned);
        State::add(&mut outcome.ok, inner.broke);
        State::add(&mut outcome.ok, inner.continued);
        outcome.change(|state| {
            self.exit_trap(state);
            state.process = process.clone();
        })
    }

    fn exit_trap(&mut self, state: &mut State) {
        let Some(script) = state.process.on_exit.take() else { return };
        let ended = self.step(state.clone(), |shell, state| {
            shell.subshell(state, |shell, state| shell.source(&script, state, &Io::default()))
        });
        if let Some(after) = ended.state() {
            *state = after;
        }
    }

    /// What a subshell prints.
    pub(super) fn capture(
        &mut self,
        state: &mut State,
        io: &Io,
        follow: impl FnOnce(&mut Self, State, &Io) -> Outcome,
    ) -> Rc<str> {
        let stream = self.new_name();
        let io = Io { stdin: io.stdin, stdout: Sink::Stream(stream) };
        let mut start = state.clone();
        start.streams.edit().insert(stream, "".into());
        let outcome = self.subshell(start, |shell, state| follow(shell, state, &io));
        self.substitution = outcome.succeeded();
        if let Some(after) = outcome.state() {
            *state = after;
        }
        state.streams.edit().remove(&stream).unwrap_or_else(|| HOLE.into())
    }

    pub(super) fn compound(&mut self, form: &Form, mut state: State, io: &Io) -> Outcome {
        match form {
            Form::Simple | Form::Declaration => Outcome::ok(state),
            Form::Group(script) => self.script(script, state, io),
            Form::Subshell(script) => {
                self.subshell(state, |shell, state| shell.script(script, state, io))
            }
            Form::If(branches) => self.branch(branches, state, io),
            Form::Case { value, arms } => self.case(value, arms, state, io),
            Form::For { name, items, body } => self.for_loop(name, items, body, state, io),
            Form::While { condition, until, body } => self.looping(|shell| {
                shell.repeat(state, body, io, |shell, state| {
                    let tested = shell.condition(condition, state, io);
                    if *until { tested.negated() } else { tested }
                })
            }),
            Form::Function { name, body } => {
                state.process.functions.edit().insert(name.as_str().into(), Some(Rc::clone(body)));
                Outcome::ok(state)
            }
            Form::Arithmetic(expression) => {
                let value = condition::arithmetic(expression, &mut state.process);
                let is_settled = condition::has_known_operands(expression, &state.process);
                self.decide(state, value.map(|value| value != 0), is_settled)
            }
        }
    }

    fn branch(&mut self, branches: &[(Script, Script)], state: State, io: &Io) -> Outcome {
        let mut outcome = Outcome::default();
        let mut untaken = Some(state);
        for (condition, body) in branches {
            let Some(state) = untaken.take() else { break };
            let tested = self.condition(condition, state, io);
            untaken = tested.failed;
            if let Some(state) = tested.ok {
                outcome.add(self.script(body, state, io));
            }
        }
        State::add(&mut outcome.ok, untaken);
        outcome
    }

    fn case(&mut self, value: &Word, arms: &[Arm], mut state: State, io: &Io) -> Outcome {
        if arms.iter().any(|arm| arm.falls_through) {
            return self.give_up();
        }
        let value = self.text(value, &mut state, io);
        let mut outcome = Outcome::default();
        for arm in arms {
            let mut matches = Vec::new();
            let mut is_settled = is_known(&value);
            for pattern in &arm.patterns {
                let pattern = self.pattern(pattern, pattern::escape, &mut state, io);
                is_settled &= is_known(&pattern);
                self.spend(value.len());
                matches.push(Pattern::new(&pattern).and_then(|pattern| pattern.matches(&value)));
            }
            let tested = self.decide(state, logic::any(matches.into_iter()), is_settled);
            if let Some(state) = tested.ok {
                outcome.add(self.script(&arm.body, state, io));
            }
            let Some(unmatched) = tested.failed else { return outcome };
            state = unmatched;
        }
        outcome.add(Outcome::ok(state));
        outcome
    }

    fn for_loop(
        &mut self,
        name: &str,
        items: &[Word],
        body: &Script,
        mut state: State,
        io: &Io,
    ) -> Outcome {
        let items = self.fields(items, &mut state, io);
        self.looping(|shell| {
            let mut state = state;
            for item in items {
                let may_be_several = item.contains(HOLE);
                if !item.starts_with(HOLE) {
                    state.process.set(name, [item]);
                    state = shell.round(body, state, io)?;
                }
                if may_be_several {
                    state = shell.repeat(state, body, io, |_, mut state| {
                        state.process.forget(name);
                        Outcome::unknown(state)
                    })?;
                }
            }
            Some(state)
        })
    }

    /// Follows a loop, and takes in the states that `break` out of it.
    fn looping(&mut self, follow: impl FnOnce(&mut Self) -> Option<State>) -> Outcome {
        let outer = (self.jumps.broke.take(), self.jumps.continued.take());
        let mut after = follow(self);
        State::add(&mut after, self.jumps.broke.take());
        (self.jumps.broke, self.jumps.continued) = outer;
        after.map(Outcome::unknown).unwrap_or_default()
    }

    fn round(&mut self, body: &Script, state: State, io: &Io) -> Option<State> {
        let mut after = self.script(body, state, io).state();
        State::add(&mut after, self.jumps.continued.take());
        after
    }

    /// Follows `body` for as long as `test` succeeds. Once that is uncertain, each round is merged
    /// with those before it, until one more round would teach nothing.
    fn repeat(
        &mut self,
        mut state: State,
        body: &Script,
        io: &Io,
        mut test: impl FnMut(&mut Self, State) -> Outcome,
    ) -> Option<State> {
        let mut left = None;
        let mut uncertain_rounds = 0;
        let mut settled = self.commits.len();
        for round in 0.. {
            // Of the uncertain rounds only the last counts, as it holds for all of them.
            self.commits.truncate(settled);
            let tested = test(self, state.clone());
            let is_certain = tested.failed.is_none() && round < MAX_CERTAIN_ROUNDS;
            State::add(&mut left, tested.failed);
            let mut next = tested.ok.and_then(|state| self.round(body, state, io));
            if is_certain && uncertain_rounds == 0 {
                settled = self.commits.len();
            } else if next.is_some() {
                uncertain_rounds += 1;
                State::add(&mut next, Some(state.clone()));
            }
            match next {
                Some(next) if next.knows_the_same(&state) => break,
                Some(_) if uncertain_rounds > MAX_ROUNDS => {
                    self.commits.truncate(settled);
                    return self.give_up().ok;
                }
                Some(next) => state = next,
                None => break,
            }
        }
        left
    }

    pub(super) fn call(
        &mut self,
        body: &Command,
        arguments: &[String],
        mut state: State,
        io: &Io,
    ) -> Outcome {
        let (returned, locals) = (take(&mut self.jumps.returned), self.locals.len());
        self.locals.push((ARGUMENTS.to_owned(), state.process.get(ARGUMENTS)));
        state.process.set(ARGUMENTS, arguments);
        let mut outcome = self.command(body, state, io);
        outcome.add(replace(&mut self.jumps.returned, returned));
        let hidden = self.locals.split_off(locals);
        outcome.change(|state| {
            hidden
                .iter()
                .rev()
                .for_each(|(name, value)| state.process.restore(name, value.as_ref()));
        })
    }
}

/// Follows commands whose status is being tested, so that `set -e` does not hold for them.
fn without_errexit(mut state: State, follow: impl FnOnce(State) -> Outcome) -> Outcome {
    let exits_on_error = take(&mut state.process.exits_on_error);
    follow(state).change(|state| state.process.exits_on_error |= exits_on_error)
}

/// False for a compound command that only hands on a status, which `set -e` has already seen.
fn fails_by_itself(pipeline: &Pipeline) -> bool {
    let [Command { form, .. }] = &pipeline.commands[..] else { return true };
    matches!(form, Form::Simple | Form::Subshell(_) | Form::Arithmetic(_))
}
