//! Programs: the few whose work is followed, those that change no file, and all the others.

use super::simple::program_name;
use super::state::{Io, State};
use super::{DISK_COST, Outcome, Shell, wrapper};
use crate::text::{HOLE, NAME, is_known, known_start};

/// These write to standard output only, whatever their arguments.
const HARMLESS: &[&str] = &[
    "basename", "chmod", "cmp", "cut", "date", "df", "diff", "dirname", "du", "echo", "egrep",
    "fgrep", "file", "grep", "hostname", "id", "jq", "ls", "nl", "printenv", "printf", "readlink",
    "realpath", "rg", "seq", "shopt", "sleep", "stat", "tr", "trap", "type", "umask", "uname",
    "wait", "wc", "which",
];

impl Shell {
    pub(super) fn program(&mut self, words: &[&str], state: State, io: &Io) -> Outcome {
        let [path, arguments @ ..] = words else { return Outcome::ok(state) };
        // A script in the project may have any name.
        let is_local = path.contains('/') && !path.starts_with(['/', '\0', '\u{1}']);
        let name = if is_local { "" } else { program_name(path) };
        self.spend(size_of_val(words));
        if matches!(name, "sed" | "perl" | "cp" | "mv" | "rm") {
            arguments.iter().for_each(|argument| self.note_written(argument));
        }
        self.step(state, |shell, mut state| match name {
            _ if path.contains('/') && shell.spend(DISK_COST) && has_script(path, &state) => {
                shell.script_file(words, state, io)
            }
            "git" => shell.git(arguments, state, io),
            "cat" => shell.cat(arguments, state, io),
            "head" | "tail" => shell.some_lines(name == "head", arguments, state, io),
            "grep" | "egrep" if searches_known_input(arguments, &state, io) => {
                let searched = shell.harmless_program(state, io).state();
                searched.map(|state| shell.guess(state)).unwrap_or_default()
            }
            "tee" => shell.tee(arguments, state, io),
            "mktemp" => {
                let folder = state.process.text("TMPDIR");
                let name = format!("{folder}/{NAME}{}", shell.new_name());
                state.files.write(state.path(&name).as_deref(), "");
                shell.print(&(name + "\n"), &mut state, io);
                Outcome::ok(state)
            }
            "mkdir" | "touch" | "rm" if shell.spend(arguments.len() * DISK_COST) => {
                for operand in arguments.iter().filter(|word| !word.starts_with('-')) {
                    match state.path(operand) {
                        Some(path) if name != "rm" => state.files.create(&path),
                        path => state.files.write(path.as_deref(), ""),
                    }
                }
                Outcome::unknown(state)
            }
            "cp" | "mv" => shell.copy(name == "mv", arguments, state, io),
            "which" if arguments == ["git"] => {
                shell.print(&format!("{NAME}/git\n"), &mut state, io);
                Outcome::ok(state)
            }
            _ if is_check(name, arguments) => {
                state.files.forget_disk();
                shell.harmless_program(state, io)
            }
            "bash" | "sh" | "dash" | "zsh" | "ksh" => shell.child_shell(name, arguments, state, io),
            "xargs" => shell.xargs(arguments, state, io),
            "find" => shell.find(arguments, state, io),
            _ if HARMLESS.contains(&name) => shell.harmless_program(state, io),
            _ => match wrapper::unwrap(name, arguments) {
                Some(wrapped) => shell.subshell(state, |shell, mut state| {
                    wrapped.prepare(&mut state);
                    shell.program(wrapped.command, state, io)
                }),
                None => shell.unknown_program(state, io),
            },
        })
    }

    pub(super) fn note_written(&mut self, file: &str) {
        self.has_new_rules |= file.contains("commitlint.config.") || file.contains(".commitlintrc");
    }

    /// A program that changes no file, but may read its input.
    pub(super) fn harmless_program(&mut self, mut state: State, io: &Io) -> Outcome {
        if let Some(stream) = io.stdin {
            state.streams.edit().insert(stream, HOLE.into());
        }
        self.unknown_output(state, io)
    }

    pub(super) fn unknown_output(&mut self, mut state: State, io: &Io) -> Outcome {
        self.print(HOLE, &mut state, io);
        Outcome::unknown(state)
    }

    pub(super) fn unknown_program(&mut self, mut state: State, io: &Io) -> Outcome {
        state.files.forget_all();
        self.harmless_program(state, io)
    }

    fn cat(&mut self, arguments: &[&str], mut state: State, io: &Io) -> Outcome {
        let names = arguments.strip_prefix(&["--"]).unwrap_or(arguments);
        if names.iter().any(|name| name.starts_with('-') && *name != "-") {
            return self.harmless_program(state, io);
        }
        for name in if names.is_empty() { &["-"] } else { names } {
            let text = match *name {
                "-" => state.take_input(io),
                name => self.read_file(name, &mut state, io),
            };
            self.print(&text, &mut state, io);
        }
        Outcome::unknown(state)
    }

    /// `head` and `tail`, with a count of lines.
    fn some_lines(&mut self, is_head: bool, words: &[&str], mut state: State, io: &Io) -> Outcome {
        let (count, names) = match words {
            ["-n", count, names @ ..] => (Some(*count), names),
            [option, names @ ..] => (option.strip_prefix("-n").or(option.strip_prefix('-')), names),
            [] => (None, words),
        };
        let count = count.filter(|count| !count.starts_with('+')).map(str::parse::<usize>);
        let (text, count) = match (names, count) {
            ([], Some(Ok(count))) => (state.take_input(io), count),
            ([name], Some(Ok(count))) => (self.read_file(name, &mut state, io), count),
            _ => return self.harmless_program(state, io),
        };
        self.spend(text.len());
        let lines = || text.split_inclusive('\n');
        let skipped = if is_head { 0 } else { lines().count().saturating_sub(count) };
        let kept: String = lines().skip(skipped).take(count).collect();
        // A hole may hold any number of lines.
        let is_exact = is_known(if is_head { &kept } else { &text });
        let start = if is_head { known_start(&kept) } else { "" };
        self.print(&if is_exact { kept.clone() } else { [start, HOLE].concat() }, &mut state, io);
        Outcome::unknown(state)
    }

    fn tee(&mut self, arguments: &[&str], mut state: State, io: &Io) -> Outcome {
        let (options, names): (Vec<&str>, Vec<&str>) =
            arguments.iter().partition(|word| word.starts_with('-'));
        let text = state.take_input(io);
        for name in names {
            let stdout =
                self.open(name, options.iter().any(|option| option.contains('a')), &mut state);
            self.print(&text, &mut state, &Io { stdin: None, stdout });
        }
        self.print(&text, &mut state, io);
        Outcome::unknown(state)
    }

    fn copy(&mut self, moves: bool, arguments: &[&str], mut state: State, io: &Io) -> Outcome {
        let ([from, to] | ["-f", from, to]) = arguments else {
            return self.unknown_program(state, io);
        };
        let text = self.read_file(from, &mut state, io);
        let target = state.path(to).filter(|path| !path.is_dir() && !state.files.has_written(path));
        state.files.write(target.as_deref(), &text);
        if moves {
            state.files.write(state.path(from).as_deref(), "");
        }
        Outcome::unknown(state)
    }

    /// Starts the program that the `#!` line of the first word's file names.
    fn script_file(&mut self, words: &[&str], mut state: State, io: &Io) -> Outcome {
        let script = self.read_file(words[0], &mut state, io);
        let Some(line) = script.lines().next().and_then(|line| line.strip_prefix("#!")) else {
            return self.unknown_program(state, io);
        };
        let command: Vec<&str> = line.split_whitespace().chain(words.iter().copied()).collect();
        self.program(&command, state, io)
    }

    /// A shell that is given its script as an argument, on standard input or in a new file.
    fn child_shell(
        &mut self,
        name: &str,
        mut words: &[&str],
        mut state: State,
        io: &Io,
    ) -> Outcome {
        let mut letters = String::new();
        while let [option, rest @ ..] = words
            && option.starts_with(['-', '+'])
        {
            words = rest;
            match *option {
                "--" | "-" => break,
                "--login" | "--noprofile" | "--norc" | "--posix" => {}
                _ if option.starts_with("--") => return self.unknown_program(state, io),
                _ => letters.push_str(option),
            }
            if option.ends_with(['o', 'O']) {
                words.split_off_first();
            }
        }
        let (script, arguments) = match words {
            _ if letters.contains('n') => return self.harmless_program(state, io),
            [script, rest @ ..] if letters.contains('c') => ((*script).into(), rest.to_vec()),
            _ if words.is_empty() || letters.contains('s') => {
                (state.take_input(io), [&[name], words].concat())
            }
            [file, ..] if has_script(file, &state) => {
                (self.read_file(file, &mut state, io), words.to_vec())
            }
            _ => return self.unknown_program(state, io),
        };
        self.subshell(state, |shell, mut state| {
            state.process = state.process.child(name == "bash");
            state.process.exits_on_error = letters.contains('e');
            let (own_name, arguments) = arguments.split_first().unwrap_or((&name, &[]));
            state.process.set("0", [(*own_name).to_owned()]);
            state.process.set_arguments(arguments);
            shell.source(&script, state, io)
        })
    }

    fn xargs(&mut self, arguments: &[&str], mut state: State, io: &Io) -> Outcome {
        let input = state.take_input(io);
        let Some(commands) = wrapper::xargs(arguments, &input) else {
            return self.unknown_program(state, io);
        };
        let io = Io { stdin: None, ..io.clone() };
        for command in commands {
            self.spend(command.iter().map(String::len).sum());
            let words: Vec<&str> = command.iter().map(String::as_str).collect();
            let Some(after) = self.program(&words, state, &io).state() else {
                return Outcome::default();
            };
            state = after;
        }
        Outcome::unknown(state)
    }

    fn find(&mut self, arguments: &[&str], mut state: State, io: &Io) -> Outcome {
        let after_exec = arguments.iter().skip_while(|word| **word != "-exec").skip(1);
        let command = after_exec.take_while(|word| !matches!(**word, ";" | "+"));
        let command: Vec<String> = command.map(|word| word.replace("{}", HOLE)).collect();
        state.files.forget_all();
        self.print(HOLE, &mut state, io);
        let words: Vec<&str> = command.iter().map(String::as_str).collect();
        self.program(&words, state, io).state().map(Outcome::unknown).unwrap_or_default()
    }
}

/// Whether the command itself has written the file `name`. Only such a script is followed.
fn has_script(name: &str, state: &State) -> bool {
    state.path(name).is_some_and(|path| state.files.has_written(&path))
}

/// Whether `grep` is given a known pattern, no file, and a known text to read.
fn searches_known_input(arguments: &[&str], state: &State, io: &Io) -> bool {
    let operands: Vec<_> = arguments.iter().filter(|word| !word.starts_with('-')).collect();
    let input = io.stdin.and_then(|stream| state.streams.get(&stream));
    matches!(operands[..], [pattern] if is_known(pattern))
        && input.is_some_and(|text| is_known(text))
}

/// Whether a command only builds or checks the project. It may write files of its own, but it has
/// no business with a message that the script has just written.
fn is_check(name: &str, arguments: &[&str]) -> bool {
    let is_check = |task: &str| {
        matches!(task, "build" | "check" | "clippy" | "fmt" | "lint" | "test" | "typecheck" | "vet")
    };
    match (name, arguments) {
        ("eslint" | "jest" | "mypy" | "pytest" | "ruff" | "tsc" | "vitest", _) => true,
        (
            "bun" | "cargo" | "go" | "make" | "npm" | "pnpm" | "yarn",
            ["run", task, ..] | [task, ..],
        ) => is_check(task),
        _ => false,
    }
}
