//! The shell's own commands.

use std::rc::Rc;

use super::state::{ARGUMENTS, FOLDER_STACK, Io, State};
use super::{Outcome, Shell, condition, print};
use crate::syntax::name_length;
use crate::syntax::tree::Assignment;
use crate::text::{HOLE, is_known};

impl Shell {
    /// Follows a builtin, or else a program.
    pub(super) fn builtin(&mut self, words: &[String], mut state: State, io: &Io) -> Outcome {
        let borrowed: Vec<&str> = words.iter().map(String::as_str).collect();
        match borrowed[..] {
            [":" | "true", ..] => {}
            ["false", ..] => return Outcome::of(state, Some(false)),
            ["echo", ref arguments @ ..] => {
                self.print(&print::echo(arguments, state.process.is_bash), &mut state, io);
            }
            ["printf", "-v", name, format, ref arguments @ ..] => {
                let text = print::printf(format, arguments);
                self.spend(text.len());
                self.set(name, text, &mut state);
            }
            ["printf", "--", format, ref arguments @ ..]
            | ["printf", format, ref arguments @ ..] => {
                let text = print::printf(format, arguments);
                self.spend(text.len());
                self.print(&text, &mut state, io);
            }
            ["pwd", ..] => self.print(&(state.process.text("PWD") + "\n"), &mut state, io),
            ["test", ref test @ ..] | ["[", ref test @ .., "]"] | ["[[", ref test @ .., "]]"] => {
                let holds = condition::test(test, borrowed[0] == "[[", &state);
                return self.decide(state, holds, condition::is_about_known_text(test));
            }
            ["cd", ref arguments @ ..] => return change_folder(arguments, state),
            ["pushd" | "popd", ref arguments @ ..] => {
                self.print(HOLE, &mut state, io);
                return use_folder_stack(borrowed[0] == "pushd", arguments, state);
            }
            ["read", ref arguments @ ..] => return self.read(arguments, state, io),
            ["set", ..] => set_options(&words[1..], &mut state),
            ["shift", ref count @ ..] => {
                let count = count.first().map_or(Some(1), |count| count.parse().ok());
                let rest = count.zip(state.process.get(ARGUMENTS)).and_then(|(count, all)| {
                    let (dropped, rest) = all.split_at_checked(count)?;
                    dropped.iter().all(|item| is_known(item)).then(|| rest.to_vec())
                });
                state.process.set(ARGUMENTS, rest.unwrap_or_else(|| vec![HOLE.to_owned()]));
            }
            ["unset", "-f", ref names @ ..] => {
                state.process.functions.edit().retain(|name, _| !names.contains(&&**name));
            }
            ["unset", ref names @ ..] => names.iter().for_each(|name| match name_length(name) {
                length if length == name.len() => {
                    state.process.functions.edit().remove(*name);
                    state.process.set(name, []);
                }
                length => state.process.forget(&name[..length]),
            }),
            ["exit" | "return", ref code @ ..] => {
                let code = code.first().and_then(|code| code.parse::<u8>().ok());
                let jumps = &mut self.jumps;
                let target =
                    if borrowed[0] == "exit" { &mut jumps.exited } else { &mut jumps.returned };
                target.add(Outcome::of(state, code.map(|code| code == 0)));
                return Outcome::default();
            }
            ["break" | "continue"] => {
                let jumps = &mut self.jumps;
                let target =
                    if borrowed[0] == "break" { &mut jumps.broke } else { &mut jumps.continued };
                State::add(target, Some(state));
                return Outcome::default();
            }
            ["break" | "continue", ..]
            | ["shopt", .., "expand_aliases" | "xpg_echo" | "lastpipe"] => {
                return self.give_up();
            }
            ["eval", ..] if borrowed.iter().all(|word| !word.starts_with(HOLE)) => {
                let source = words[1..].join(" ");
                return self.source(&source, state, io).change(|state| {
                    // What is missing from the text may be more code.
                    if !is_known(&source) {
                        state.process.variables.edit().clear();
                    }
                });
            }
            ["trap", script, ref events @ ..] if events.contains(&"EXIT") => {
                state.process.on_exit = (script != "-").then(|| script.into());
            }
            ["let", ref expressions @ ..] => {
                condition::arithmetic(&expressions.join(","), &mut state.process);
                return Outcome::unknown(state);
            }
            ["eval" | "source" | "." | "mapfile" | "readarray" | "getopts", ..]
            | ["export" | "declare" | "typeset" | "local" | "readonly", ..] => {
                return self.unknown_code(state, io);
            }
            ["command", "-v", name] => return self.program(&["which", name], state, io),
            ["command", "-v" | "-V", ..] => return self.unknown_output(state, io),
            ["command" | "builtin", ref rest @ ..] => {
                let skipped =
                    1 + rest.iter().take_while(|word| matches!(**word, "-p" | "--")).count();
                return self
                    .step(state, |shell, state| shell.builtin(&words[skipped..], state, io));
            }
            ["exec"] => state.files.forget_all(),
            ["exec", ..] => {
                state.process.on_exit = None;
                let outcome = self.program(&borrowed[1..], state, io);
                self.jumps.exited.add(outcome);
                return Outcome::default();
            }
            _ => return self.program(&borrowed, state, io),
        }
        Outcome::ok(state)
    }

    /// Shell code that cannot be seen, and so may change any file or variable. Such code sets up an
    /// environment, and is taken to stay in its folder.
    pub(super) fn unknown_code(&mut self, mut state: State, io: &Io) -> Outcome {
        state.process.variables.edit().clear();
        self.unknown_program(state, io)
    }

    pub(super) fn set(&self, name: &str, text: String, state: &mut State) {
        let is_plain = name_length(name) == name.len() && !self.transformed.contains(name);
        state.process.set(&name[..name_length(name)], [if is_plain { text } else { HOLE.into() }]);
    }

    /// `export`, `local` and the like.
    pub(super) fn declare(
        &mut self,
        words: &[String],
        assignments: &[Assignment],
        mut state: State,
        io: &Io,
    ) -> Outcome {
        let [keyword, words @ ..] = words else { return Outcome::ok(state) };
        let (options, bare): (Vec<&str>, Vec<&str>) =
            words.iter().map(String::as_str).partition(|word| word.starts_with(['-', '+']));
        let options = options.concat();
        if options.contains('n') {
            return self.give_up();
        }
        if bare.iter().any(|name| name_length(name) < name.len()) {
            return self.unknown_code(state, io);
        }
        let is_local = !matches!(keyword.as_str(), "export" | "readonly")
            && !options.contains('g')
            && !self.locals.is_empty();
        for name in
            assignments.iter().map(|assignment| assignment.name.as_str()).chain(bare.clone())
        {
            if is_local {
                self.locals.push((name.to_owned(), state.process.variables.get(name).cloned()));
            }
            if options.contains(['A', 'i', 'l', 'u', 'c']) {
                self.transformed.insert(name.to_owned());
            }
            if keyword == "export" || options.contains('x') {
                state.process.exported.edit().insert(name.into(), ());
            }
        }
        if is_local {
            bare.iter().for_each(|name| state.process.set(name, []));
        }
        for assignment in assignments {
            self.assign(assignment, &mut state, io);
        }
        Outcome::ok(state)
    }
}

fn set_options(words: &[String], state: &mut State) {
    let mut words = words.iter();
    while let Some(word) = words.as_slice().first().filter(|word| word.starts_with(['-', '+'])) {
        words.next();
        if word == "--" {
            return state.process.set(ARGUMENTS, words.as_slice());
        }
        let named = if word.ends_with('o') { words.next() } else { None };
        if word.contains('e') || named.is_some_and(|name| name == "errexit") {
            state.process.exits_on_error = word.starts_with('-');
        }
    }
    if words.len() > 0 {
        state.process.set(ARGUMENTS, words.as_slice());
    }
}

fn change_folder(arguments: &[&str], state: State) -> Outcome {
    let target = match arguments {
        [] => state.process.text("HOME"),
        ["-"] => state.process.text("OLDPWD"),
        [.., name] => (*name).to_owned(),
    };
    let path = state.path(&target);
    let exists = path.as_ref().is_some_and(|path| path.is_dir() || state.files.has_written(path));
    let mut moved = state.clone();
    moved.process.set("OLDPWD", [state.process.text("PWD")]);
    moved.process.dir = path.map(Rc::from);
    Outcome { ok: Some(moved), failed: (!exists).then_some(state) }
}

fn use_folder_stack(pushes: bool, arguments: &[&str], mut state: State) -> Outcome {
    let mut stack = state.process.get(FOLDER_STACK).unwrap_or_default().to_vec();
    let target = match (pushes, arguments) {
        (true, [name]) if !name.starts_with(['+', '-']) => {
            stack.push(state.process.text("PWD"));
            Some((*name).to_owned())
        }
        (false, []) => stack.pop(),
        _ => {
            stack.clear();
            None
        }
    };
    state.process.set(FOLDER_STACK, stack);
    change_folder(&[target.as_deref().unwrap_or(HOLE)], state)
}
