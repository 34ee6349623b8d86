//! One command: its redirections, its assignments, and what its first word calls.

use std::path::Path;
use std::rc::Rc;

use super::state::{Io, Sink, State};
use super::{DISK_COST, Outcome, Shell, pattern};
use crate::syntax::name_length;
use crate::syntax::tree::{Assignment, Command, Form, Operator, Piece, Redirect, Value};
use crate::text::HOLE;

impl Shell {
    pub(super) fn command(&mut self, command: &Command, state: State, io: &Io) -> Outcome {
        self.step(state, |shell, mut state| {
            shell.segment = command.segment.unwrap_or(shell.segment);
            shell.substitution = Some(true);
            let words = shell.words(command, &mut state, io);
            let mut inner = io.clone();
            let input = shell.new_name();
            for redirect in &command.redirects {
                shell.redirect(redirect, input, &mut state, &mut inner);
            }
            let outcome = match &command.form {
                Form::Simple => shell.simple(command, &words, state, &inner),
                Form::Declaration => shell.declare(&words, &command.assignments, state, &inner),
                form => shell.compound(form, state, &inner),
            };
            if inner.stdin != Some(input) {
                return outcome;
            }
            outcome.change(|state| drop(state.streams.edit().remove(&input)))
        })
    }

    fn words(&mut self, command: &Command, state: &mut State, io: &Io) -> Vec<String> {
        let name = command.words.first().and_then(|word| word.first());
        match name.map(|part| &part.piece) {
            Some(Piece::Literal(name)) if name == "[[" => {
                let mut words: Vec<String> = Vec::new();
                for word in &command.words {
                    words.push(match words.last().map(String::as_str) {
                        Some("=" | "==" | "!=") => self.pattern(word, pattern::escape, state, io),
                        Some("=~") if self.spend(pattern::REGEX_COST) => {
                            self.pattern(word, regex::escape, state, io)
                        }
                        _ => self.text(word, state, io),
                    });
                }
                words
            }
            _ => self.fields(&command.words, state, io),
        }
    }

    /// Applies a redirection to `io`. What it gives to read goes in the stream `input`.
    fn redirect(&mut self, redirect: &Redirect, input: usize, state: &mut State, io: &mut Io) {
        let Redirect { descriptor, operator, target } = redirect;
        let target = match operator {
            Operator::Here => self.text(target, state, io),
            _ => self.fields(std::slice::from_ref(target), state, io).join(" "),
        };
        let is_descriptor = target == "-" || target.parse::<u32>().is_ok();
        match (operator, descriptor) {
            (Operator::Here | Operator::Read, 0) => {
                let text = match operator {
                    Operator::Here => target.into(),
                    _ => self.read_file(&target, state, io),
                };
                state.streams.edit().insert(input, text);
                io.stdin = Some(input);
            }
            (Operator::Here | Operator::Read, _) => {}
            (Operator::Duplicate, 0) => io.stdin = None,
            (Operator::Duplicate, 1) if target == "1" => {}
            (Operator::Duplicate, 1) if is_descriptor => {
                // Any other descriptor may lead back to where the output went before.
                if target != "2" {
                    self.print(HOLE, state, io);
                }
                io.stdout = Sink::Elsewhere;
            }
            (Operator::Duplicate, _) if is_descriptor => {}
            (_, 1) if target == "/dev/stdout" => {}
            (_, 1) => io.stdout = self.open(&target, *operator == Operator::Append, state),
            _ => {
                let stdout = self.open(&target, *operator == Operator::Append, state);
                self.print(HOLE, state, &Io { stdin: None, stdout });
            }
        }
    }

    pub(super) fn open(&mut self, name: &str, appends: bool, state: &mut State) -> Sink {
        if matches!(name, "/dev/null" | "/dev/stderr" | "/dev/tty") {
            return Sink::Elsewhere;
        }
        self.spend(DISK_COST);
        self.note_written(name);
        let path = state.path(name);
        match &path {
            Some(path) if appends => state.files.create(path),
            path => state.files.write(path.as_deref(), ""),
        }
        path.map_or(Sink::Elsewhere, Sink::File)
    }

    pub(super) fn read_file(&mut self, name: &str, state: &mut State, io: &Io) -> Rc<str> {
        let text = match name {
            "/dev/stdin" | "/dev/fd/0" => state.take_input(io),
            "/dev/null" => "".into(),
            _ if self.budget == 0 => HOLE.into(),
            _ => state.files.read(state.path(name).as_deref()),
        };
        self.spend(DISK_COST + text.len());
        text
    }

    pub(super) fn print(&mut self, text: &str, state: &mut State, io: &Io) {
        let before = match &io.stdout {
            Sink::Elsewhere => return,
            Sink::Stream(stream) => state.streams.get(stream).cloned().unwrap_or(HOLE.into()),
            Sink::File(path) => state.files.read(Some(path)),
        };
        if (text == HOLE && before.ends_with(HOLE)) || !self.spend(before.len() + text.len()) {
            return;
        }
        let after = [&before, text].concat();
        match &io.stdout {
            Sink::Elsewhere => {}
            Sink::Stream(stream) => drop(state.streams.edit().insert(*stream, after.into())),
            Sink::File(path) => state.files.write(Some(path), &after),
        }
    }

    fn simple(
        &mut self,
        command: &Command,
        words: &[String],
        mut state: State,
        io: &Io,
    ) -> Outcome {
        let before = state.process.clone();
        for assignment in &command.assignments {
            self.assign(assignment, &mut state, io);
        }
        if words.is_empty() {
            // As in `$(<file)`.
            if command.assignments.is_empty() && !command.redirects.is_empty() && io.stdin.is_some()
            {
                let text = state.take_input(io);
                self.print(&text, &mut state, io);
            }
            return Outcome::of(state, self.substitution);
        }
        if command.assignments.is_empty() {
            return self.invoke(words, state, io);
        }
        // Assignments before a command hold for that command alone.
        let names = || command.assignments.iter().map(|assignment| assignment.name.as_str());
        state.process.exported.edit().extend(names().map(|name| (name.into(), ())));
        self.invoke(words, state, io).change(|state| {
            names().for_each(|name| state.process.restore(name, before.variables.get(name)));
            state.process.exported = before.exported.clone();
        })
    }

    pub(super) fn assign(&mut self, assignment: &Assignment, state: &mut State, io: &Io) {
        let Assignment { name, appends, value } = assignment;
        let mut items = match value {
            Value::Scalar(word) => vec![self.text(word, state, io)],
            Value::Array(words) => self.fields(words, state, io),
        };
        let old = state.process.get(name);
        self.spend(
            old.iter()
                .flat_map(|old| old.iter())
                .map(|item| item.len() + size_of::<String>())
                .sum(),
        );
        match (value, old.as_deref()) {
            (Value::Array(_), Some(old)) if *appends => {
                items.splice(..0, old.iter().cloned());
            }
            (Value::Scalar(_), Some([first, rest @ ..])) => {
                items[0].insert_str(0, if *appends { first } else { "" });
                items.extend_from_slice(rest);
            }
            (_, None) if *appends => items = vec![HOLE.to_owned()],
            _ => {}
        }
        if self.transformed.contains(name) {
            items = vec![HOLE.to_owned()];
        }
        state.process.set(name, items);
    }

    /// Calls a function, a builtin or a program, as the shell would choose.
    fn invoke(&mut self, words: &[String], mut state: State, io: &Io) -> Outcome {
        let [name, arguments @ ..] = words else { return Outcome::ok(state) };
        match state.process.functions.get(name.as_str()).cloned() {
            Some(Some(body)) => self.call(&body, arguments, state, io),
            Some(None) => self.unknown_code(state, io),
            // An assignment to an array's item.
            None if name[name_length(name)..].starts_with(['[', '\0']) && name_length(name) > 0 => {
                state.process.forget(&name[..name_length(name)]);
                self.unknown_program(state, io)
            }
            None => self.builtin(words, state, io),
        }
    }
}

/// A program's name without its folder.
pub fn program_name(word: &str) -> &str {
    let name = Path::new(word).file_name().and_then(|name| name.to_str()).unwrap_or(word);
    name.strip_suffix(".exe").unwrap_or(name)
}
