//! The `read` builtin.

use super::state::{Io, MAX_SEPARATORS, State};
use super::{Outcome, Shell};
use crate::text::{HOLE, is_known};

impl Shell {
    pub(super) fn read(&mut self, arguments: &[&str], mut state: State, io: &Io) -> Outcome {
        let input = state.take_input(io);
        self.spend(input.len());
        let separators = state.process.text("IFS");
        let (rest, succeeded) = match read_line(arguments, &input, &separators) {
            Some(Line { names, values, rest }) => {
                let values = values.into_iter().chain(std::iter::repeat(""));
                for (name, value) in names.iter().zip(values) {
                    self.set(name, value.to_owned(), &mut state);
                }
                (rest.unwrap_or_default(), Some(rest.is_some()))
            }
            None => {
                for name in arguments.iter().chain(&["REPLY"]) {
                    self.set(name, HOLE.into(), &mut state);
                }
                (HOLE, None)
            }
        };
        if let Some(stream) = io.stdin {
            state.streams.edit().insert(stream, rest.into());
        }
        Outcome::of(state, succeeded)
    }
}

/// What `read` takes from its input.
struct Line<'a> {
    names: &'a [&'a str],
    values: Vec<&'a str>,
    /// `None` if the input ended first.
    rest: Option<&'a str>,
}

fn read_line<'a>(
    mut arguments: &'a [&'a str],
    input: &'a str,
    separators: &str,
) -> Option<Line<'a>> {
    let (mut is_raw, mut takes_all) = (false, false);
    let names = loop {
        arguments = match arguments {
            ["-r", rest @ ..] => {
                is_raw = true;
                rest
            }
            [option @ ("-d" | "-rd"), "", rest @ ..] => {
                (is_raw, takes_all) = (is_raw || *option == "-rd", true);
                rest
            }
            [option, ..] if option.starts_with('-') => return None,
            [] => break &["REPLY"][..],
            names => break names,
        };
    };
    let (line, rest) = input.split_once('\n').filter(|_| !takes_all).unzip();
    let line = line.unwrap_or(input);
    let separators = if arguments.is_empty() { "" } else { separators };
    // A hole may hide a separator, which matters unless all goes to one variable.
    let is_readable = is_known(line) || (takes_all && names.len() == 1 && !line.starts_with(HOLE));
    if !is_readable
        || !is_known(separators)
        || separators.len() > MAX_SEPARATORS
        || (!is_raw && line.contains('\\'))
    {
        return None;
    }
    let is_blank = |c: char| c.is_ascii_whitespace() && separators.contains(c);
    let mut line = line.trim_matches(is_blank);
    let mut values = Vec::new();
    for _ in 1..names.len() {
        let (value, after) = line.split_once(|c| separators.contains(c)).unwrap_or((line, ""));
        values.push(value);
        line = after.trim_start_matches(is_blank);
    }
    values.push(line);
    Some(Line { names, values, rest })
}
