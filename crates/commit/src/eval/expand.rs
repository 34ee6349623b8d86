//! From words to the arguments that they stand for.

use super::pattern::{self, Pattern};
use super::state::{ARGUMENTS, Io, MAX_SEPARATORS, Process, State};
use super::{Shell, condition};
use crate::syntax::tree::{Parameter, Part, Piece, Word};
use crate::text::{HOLE, NAME, ONE_ARGUMENT, is_empty, is_known};

/// What holding one more argument costs, beyond its bytes.
const FIELD_COST: usize = 32;

/// Arguments, as they are built from the parts of words.
#[derive(Default)]
struct Fields {
    done: Vec<String>,
    open: Option<String>,
}

impl Fields {
    fn push(&mut self, text: &str) {
        self.open.get_or_insert_default().push_str(text);
    }

    /// Text in which a pattern could be replaced by the names of files.
    fn push_unquoted(&mut self, text: &str) {
        let has_list = text.contains('{') && (text.contains(',') || text.contains(".."));
        let has_class = text.len() > 1 && text.contains(']');
        let is_wild =
            |c| matches!(c, '*' | '?') || (c == '[' && has_class) || (c == '{' && has_list);
        match text.find(is_wild) {
            Some(start) => self.push(&[&text[..start], HOLE].concat()),
            None if text.is_empty() => {}
            None => self.push(text),
        }
    }

    fn close(&mut self) {
        self.done.extend(self.open.take());
    }
}

impl Shell {
    /// A word as one text, as in an assignment.
    pub(super) fn text(&mut self, word: &Word, state: &mut State, io: &Io) -> String {
        let texts = word
            .iter()
            .enumerate()
            .map(|(index, part)| self.part(part, index, state, io).join(" "));
        texts.collect()
    }

    /// A word as a pattern, whose quoted parts go through `escape`.
    pub(super) fn pattern(
        &mut self,
        word: &Word,
        escape: fn(&str) -> String,
        state: &mut State,
        io: &Io,
    ) -> String {
        let texts = word.iter().enumerate().map(|(index, part)| {
            let text = self.part(part, index, state, io).join(" ");
            if part.quoted { escape(&text) } else { text }
        });
        texts.collect()
    }

    /// Words as arguments. One with a hole in it may stand for several.
    pub(super) fn fields(&mut self, words: &[Word], state: &mut State, io: &Io) -> Vec<String> {
        let mut fields = Fields::default();
        for word in words {
            let is_one_argument = word.iter().all(|part| part.quoted && !is_list(&part.piece));
            for (index, part) in word.iter().enumerate() {
                for (position, item) in self.part(part, index, state, io).iter().enumerate() {
                    if position > 0 {
                        fields.close();
                    }
                    match part.piece {
                        _ if is_one_argument && fields.open.is_none() && item.starts_with(HOLE) => {
                            fields.push(&item.replacen(HOLE, ONE_ARGUMENT, 1));
                        }
                        _ if part.quoted => fields.push(item),
                        Piece::Literal(_) => fields.push_unquoted(item),
                        _ => self.split(item, &state.process, &mut fields),
                    }
                }
            }
            fields.close();
        }
        fields.done
    }

    fn split(&mut self, text: &str, process: &Process, fields: &mut Fields) {
        let separators = process.text("IFS");
        // Other separators than blanks can make empty arguments.
        if separators.len() > MAX_SEPARATORS || !separators.trim_ascii().is_empty() {
            return fields.push(HOLE);
        }
        let text = text.replace(ONE_ARGUMENT, HOLE);
        for (position, piece) in text.split(|c| separators.contains(c)).enumerate() {
            if !self.spend(FIELD_COST) {
                return;
            }
            if position > 0 {
                fields.close();
            }
            fields.push_unquoted(piece);
        }
    }

    /// The texts of the part at `index` in its word. Only an array has other than one.
    fn part(&mut self, part: &Part, index: usize, state: &mut State, io: &Io) -> Vec<String> {
        if self.budget == 0 {
            return vec![HOLE.to_owned()];
        }
        let items = match &part.piece {
            Piece::Literal(text) => {
                match text.strip_prefix('~').filter(|_| index == 0 && !part.quoted) {
                    Some(rest) if rest.is_empty() || rest.starts_with('/') => {
                        vec![state.process.text("HOME") + rest]
                    }
                    Some(_) => vec![HOLE.to_owned()],
                    None => vec![text.clone()],
                }
            }
            Piece::Parameter(parameter) => {
                self.parameter(parameter, state, io).unwrap_or_else(|| vec![HOLE.to_owned()])
            }
            Piece::Output(script) => {
                let text = self.capture(state, io, |shell, mut state, io| {
                    state.process.exits_on_error &= !state.process.is_bash;
                    shell.script(script, state, io)
                });
                vec![text.trim_end_matches('\n').to_owned()]
            }
            Piece::OutputFile(script) => {
                let text =
                    self.capture(state, io, |shell, state, io| shell.script(script, state, io));
                let name = format!("{NAME}/dev/fd/{NAME}{}", self.new_name());
                state.files.write(state.path(&name).as_deref(), &text);
                vec![name]
            }
            Piece::Arithmetic(expression) => {
                let value = condition::arithmetic(expression, &mut state.process);
                vec![value.map_or(HOLE.to_owned(), |value| value.to_string())]
            }
        };
        self.spend(items.iter().map(|item| item.len() + FIELD_COST).sum());
        items
    }

    fn parameter(
        &mut self,
        parameter: &Parameter,
        state: &mut State,
        io: &Io,
    ) -> Option<Vec<String>> {
        let Parameter { prefix, name, index, operator, operand } = parameter;
        let index = index.as_ref().map(|index| self.text(index, state, io));
        let items = select(name, index.as_deref(), &state.process);
        if let Some(prefix) = prefix {
            let items = items
                .filter(|items| operator.is_empty() && items.iter().all(|item| is_known(item)))?;
            return match (prefix, index.as_deref()) {
                ('#', Some("@")) => Some(vec![items.len().to_string()]),
                ('!', Some("@")) => Some((0..items.len()).map(|index| index.to_string()).collect()),
                ('!', None) => Some(vec![state.process.text(items.first()?)]),
                _ => None,
            };
        }
        if operator.is_empty() {
            let is_list = name == ARGUMENTS || index.as_deref() == Some("@");
            return items.map(|items| if is_list { items } else { vec![items.concat()] });
        }
        let value = items.as_ref().map_or(HOLE.to_owned(), |items| items.join(" "));
        self.spend(value.len());
        let is_missing = match &items {
            Some(items) if is_known(&value) => {
                Some(items.is_empty() || (value.is_empty() && operator.starts_with(':')))
            }
            _ => is_empty(&value).filter(|is_empty| !is_empty),
        };
        let text = match (operator.trim_start_matches(':'), is_missing) {
            ("-" | "=" | "?", Some(false)) => return items,
            ("-", Some(true)) | ("+", Some(false)) => self.text(operand, state, io),
            ("+", Some(true)) => String::new(),
            ("=", Some(true)) => {
                let text = self.text(operand, state, io);
                state.process.set(name, [text.clone()]);
                text
            }
            ("-" | "=" | "?" | "+", _) => return None,
            _ if name == ARGUMENTS || index.is_some_and(|index| index == "@") => return None,
            _ => transform(&value, operator, &self.text(operand, state, io))?,
        };
        Some(vec![text])
    }
}

/// Whether `piece` may make several arguments even in quotes.
fn is_list(piece: &Piece) -> bool {
    match piece {
        Piece::Parameter(parameter) => parameter.name == ARGUMENTS || parameter.index.is_some(),
        // A hole here is an expansion that was not understood.
        Piece::Literal(text) => !is_known(text),
        _ => false,
    }
}

/// The items that a parameter names. There are none if it is unset.
fn select(name: &str, index: Option<&str>, process: &Process) -> Option<Vec<String>> {
    let position = name.parse::<usize>().ok().filter(|position| *position > 0);
    let is_argument = position.is_some() || matches!(name, "@" | "*" | "#");
    let items = process.get(if is_argument { ARGUMENTS } else { name })?;
    // An item that starts with a hole may stand for any number of them.
    let counted = items.iter().take_while(|item| !item.starts_with(HOLE)).count();
    let at = |position: usize| {
        let is_sure = position <= counted || counted == items.len();
        is_sure.then(|| items.get(position).cloned().into_iter().collect())
    };
    match (name, index) {
        ("@", _) | (_, Some("@")) => Some(items.to_vec()),
        ("*", _) | (_, Some("*")) => {
            let separator: String = process.text("IFS").chars().take(1).collect();
            Some(vec![items.join(&separator)])
        }
        ("#", _) => (counted == items.len()).then(|| vec![counted.to_string()]),
        (_, Some(index)) => at(index.parse().or_else(|_| process.text(index).parse()).ok()?),
        _ => at(position.unwrap_or(1) - 1),
    }
}

/// `${value operator operand}`, for the operators that edit the value.
fn transform(value: &str, operator: &str, operand: &str) -> Option<String> {
    if !is_known(value) || !is_known(operand) {
        return None;
    }
    let (first, rest) = value.split_at(value.ceil_char_boundary(1));
    match operator {
        "^" if operand.is_empty() => Some(first.to_uppercase() + rest),
        "," if operand.is_empty() => Some(first.to_lowercase() + rest),
        "^^" if operand.is_empty() => Some(value.to_uppercase()),
        ",," if operand.is_empty() => Some(value.to_lowercase()),
        "#" | "##" => {
            Pattern::new(operand)?.strip_start(value, operator == "##").map(str::to_owned)
        }
        "%" | "%%" => Pattern::new(operand)?.strip_end(value, operator == "%%").map(str::to_owned),
        "/" | "//" => pattern::replace(value, operand, operator == "//"),
        ":" => {
            let (start, length) = operand.split_once(':').unzip();
            let length = length.map_or(Ok(usize::MAX), str::parse).ok()?;
            let rest = value.chars().skip(start.unwrap_or(operand).parse().ok()?);
            Some(rest.take(length).collect())
        }
        _ => None,
    }
}
