//! Programs that start the rest of their arguments as a command.

use std::rc::Rc;

use super::state::State;
use crate::text::{HOLE, is_known};

/// `xargs` is followed for this many lines of its input.
const MAX_XARGS_COMMANDS: usize = 20;
const MAX_XARGS_LINE_BYTES: usize = 1024;

struct Wrapper {
    /// The program, and its subcommand if it takes one.
    name: &'static str,
    /// With an option that is in neither list, it is not known what runs.
    flags: &'static str,
    options_with_value: &'static str,
    /// How many arguments stand between the options and the command.
    operands: usize,
}

const fn wrapper(
    name: &'static str,
    flags: &'static str,
    options_with_value: &'static str,
    operands: usize,
) -> Wrapper {
    Wrapper { name, flags, options_with_value, operands }
}

const WRAPPERS: [Wrapper; 18] = [
    wrapper("env", "- -i -v --ignore-environment", "-u --unset -C --chdir", 0),
    wrapper("sudo", "-E -H -n -k -S --preserve-env", "-u --user -g --group -D --chdir", 0),
    wrapper("doas", "-n", "-u", 0),
    wrapper("time", "-p -v --portability --verbose", "-f --format", 0),
    wrapper(
        "timeout",
        "-v --verbose --foreground --preserve-status",
        "-k --kill-after -s --signal",
        1,
    ),
    wrapper("gtimeout", "--foreground --preserve-status", "-k --kill-after -s --signal", 1),
    wrapper("nice", "", "-n --adjustment", 0),
    wrapper("ionice", "-t", "-c -n", 0),
    wrapper("nohup", "", "", 0),
    wrapper("setsid", "-w -f --wait --fork", "", 0),
    wrapper("stdbuf", "", "-i -o -e", 0),
    wrapper("flock", "-n -x -s --nonblock", "-w --timeout", 1),
    wrapper("taskset", "-c --cpu-list", "", 1),
    wrapper("uv run", "-q --frozen --locked --no-sync", "--with --extra --group", 0),
    wrapper("poetry run", "", "", 0),
    wrapper("pipenv run", "", "", 0),
    wrapper("bundle exec", "", "", 0),
    wrapper("pnpm exec", "", "", 0),
];

const XARGS: Wrapper = wrapper("xargs", "-0 -r -t --null --no-run-if-empty", "-I -d -n -L -P", 0);

type Options<'a> = Vec<(&'a str, &'a str)>;

/// A command, and what its wrapper changes for it.
pub struct Wrapped<'a> {
    options: Options<'a>,
    variables: &'a [&'a str],
    pub command: &'a [&'a str],
}

pub fn unwrap<'a>(name: &str, arguments: &'a [&'a str]) -> Option<Wrapped<'a>> {
    let (options, rest) = WRAPPERS.iter().find_map(|wrapper| {
        let (program, subcommand) = wrapper.name.split_once(' ').unzip();
        let arguments = arguments.strip_prefix(subcommand.as_slice())?;
        (program.unwrap_or(wrapper.name) == name).then(|| wrapper.split(arguments))?
    })?;
    let (variables, command) =
        rest.split_at(rest.iter().take_while(|word| word.contains('=')).count());
    (!command.is_empty()).then_some(Wrapped { options, variables, command })
}

impl Wrapped<'_> {
    pub fn prepare(&self, state: &mut State) {
        for (option, value) in &self.options {
            match *option {
                "-C" | "-D" | "--chdir" => state.process.dir = state.path(value).map(Rc::from),
                "-" | "-i" | "--ignore-environment" => state.process.exported.edit().clear(),
                "-u" | "--unset" => drop(state.process.exported.edit().remove(*value)),
                _ => {}
            }
        }
        for (name, value) in self.variables.iter().filter_map(|word| word.split_once('=')) {
            state.process.set(name, [value.to_owned()]);
            state.process.exported.edit().insert(name.into(), ());
        }
    }
}

impl Wrapper {
    fn split<'a>(&self, mut words: &'a [&'a str]) -> Option<(Options<'a>, &'a [&'a str])> {
        let lists = |list: &str, option: &str| list.split(' ').any(|listed| listed == option);
        let mut options = Options::new();
        while let [word, rest @ ..] = words
            && word.starts_with('-')
        {
            words = rest;
            let (option, attached) = match word.split_once('=').filter(|_| word.starts_with("--")) {
                Some(pair) => pair,
                None if word.starts_with("--") => (*word, ""),
                None => word.split_at_checked(2).unwrap_or((word, "")),
            };
            if *word == "--" {
                break;
            } else if lists(self.options_with_value, option) {
                options.push((
                    option,
                    if attached.is_empty() { words.split_off_first()? } else { attached },
                ));
            } else if lists(self.flags, word) || word.parse::<i8>().is_ok() {
                options.push((word, ""));
            } else {
                return None;
            }
        }
        Some((options, words.get(self.operands..)?))
    }
}

/// The commands that `xargs` makes of `input`.
pub fn xargs(arguments: &[&str], input: &str) -> Option<Vec<Vec<String>>> {
    let (options, command) = XARGS.split(arguments).filter(|(_, command)| !command.is_empty())?;
    let given = |name| options.iter().find(|(option, _)| *option == name).map(|(_, value)| *value);
    let is_whole = given("-0").or(given("--null")).is_some();
    // Quotes and backslashes in the input have a meaning of their own.
    let is_plain = is_known(input)
        && given("-d").is_none()
        && (is_whole || !input.contains(['"', '\'', '\\']));
    let items: Vec<&str> = match (is_plain, is_whole) {
        (true, true) => vec![input],
        (true, false) => input
            .lines()
            .map(str::trim_start)
            .filter(|line| !line.is_empty())
            .take(MAX_XARGS_COMMANDS)
            .collect(),
        (false, _) => vec![HOLE],
    };
    let Some(mark) = given("-I").filter(|mark| !mark.is_empty()) else {
        let last = if is_plain && is_whole { input } else { HOLE };
        let words = command.iter().chain([&last]).map(|word| (*word).to_owned());
        return Some(if items.is_empty() { Vec::new() } else { vec![words.collect()] });
    };
    let places: usize = command.iter().map(|word| word.matches(mark).count()).sum();
    let filled = |item: &&str| {
        let item =
            if item.len().saturating_mul(places) > MAX_XARGS_LINE_BYTES { HOLE } else { item };
        command.iter().map(|word| word.replace(mark, item)).collect()
    };
    Some(items.iter().map(filled).collect())
}
