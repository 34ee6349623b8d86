//! commitlint's rules for the subject line. toolrail's settings become such rules too.

use serde_json::Value;

use super::header::Header;
use super::{Fault, Field, Problem, case};
use crate::logic;

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    field: Field,
    /// True for "always" and false for "never".
    wanted: bool,
    demand: Demand,
}

#[derive(Clone, Debug)]
enum Demand {
    Listed(Vec<String>),
    Case(Vec<String>),
    Empty,
    MaxLength(usize),
    MinLength(usize),
    Ending(String),
    Exclamation,
    Trimmed,
}

/// The part of the subject line that the rule `name` is about, and the rest of that name.
pub fn field_of(name: &str) -> Option<(Field, &str)> {
    let (field, demand) = name.split_once('-')?;
    let field = match field {
        "header" => Field::Header,
        "type" => Field::Type,
        "scope" => Field::Scope,
        "subject" => Field::Description,
        _ => return None,
    };
    Some((field, demand))
}

impl Rule {
    /// `None` for a rule or a value that only commitlint itself can apply.
    pub fn new(name: &str, wanted: bool, value: &Value) -> Option<Self> {
        let (field, demand) = field_of(name)?;
        let list = || serde_json::from_value::<Vec<String>>(value.clone()).ok();
        let length = || usize::try_from(value.as_u64()?).ok();
        let demand = match demand {
            "enum" => Demand::Listed(list()?),
            "case" => Demand::Case(value.as_str().map(|one| vec![one.to_owned()]).or_else(list)?),
            "empty" => Demand::Empty,
            "max-length" => Demand::MaxLength(length()?),
            "min-length" => Demand::MinLength(length()?),
            "full-stop" => Demand::Ending(value.as_str().unwrap_or(".").to_owned()),
            "exclamation-mark" => Demand::Exclamation,
            "trim" => Demand::Trimmed,
            _ => return None,
        };
        Some(Self { name: name.to_owned(), field, wanted, demand })
    }

    /// The types that this rule allows, if it lists them.
    pub fn types(&self) -> Option<&[String]> {
        match &self.demand {
            Demand::Listed(types) if self.field == Field::Type && self.wanted => Some(types),
            _ => None,
        }
    }

    /// Whether a line that has not the form `type: description` breaks this rule.
    pub fn demands_form(&self) -> bool {
        matches!(self.demand, Demand::Empty) && !self.wanted && self.field != Field::Scope
    }

    pub fn check(&self, header: &Header) -> Option<Fault> {
        let (field, wanted) = (self.field, self.wanted);
        let text = header.field(field);
        // JavaScript counts UTF-16 units.
        let length = text.encode_utf16().count();
        let problem =
            match &self.demand {
                Demand::Empty => {
                    (text.is_empty() != wanted).then_some(Problem::Empty { field, wanted })
                }
                Demand::Ending(mark) => {
                    let line = header.line;
                    let is_exempt = field == Field::Description
                        && line.find(':').is_some_and(|at| at > 0 && at + 1 == line.len());
                    let is_ellipsis = field == Field::Description && line.ends_with("...");
                    let has_it = mark.chars().count() == 1 && line.ends_with(mark) && !is_ellipsis;
                    (!is_exempt && has_it != wanted)
                        .then(|| Problem::Ending { wanted, mark: mark.clone() })
                }
                Demand::Exclamation => {
                    let has_it = Header::lenient(header.line, true).is_breaking;
                    (has_it != wanted).then_some(Problem::Exclamation { wanted })
                }
                _ if text.is_empty() => None,
                Demand::Trimmed => (text.trim() != text).then_some(Problem::Padded),
                &Demand::MaxLength(most) => {
                    (length > most).then_some(Problem::TooLong { field, length, most })
                }
                &Demand::MinLength(least) => {
                    (length < least).then_some(Problem::TooShort { field, length, least })
                }
                Demand::Listed(list) => (!self.is_list_kept(text, list)).then(|| Problem::Listed {
                    field,
                    found: text.to_owned(),
                    wanted,
                    list: list.clone(),
                }),
                Demand::Case(cases) => (self.has_case(text, cases)? != wanted)
                    .then(|| Problem::Case { field, wanted, cases: cases.clone() }),
            };
        Some(Fault { rule: self.name.clone(), problem: problem? })
    }

    /// A scope may name several, as in `api,cli`.
    fn items<'t>(&self, text: &'t str) -> Vec<&'t str> {
        if self.field != Field::Scope {
            return vec![text];
        }
        text.split(", ").flat_map(|piece| piece.split(['/', '\\', ','])).collect()
    }

    fn is_list_kept(&self, text: &str, list: &[String]) -> bool {
        let is_listed = |item: &&str| list.iter().any(|listed| listed == item);
        if self.field == Field::Scope && list.is_empty() {
            true
        } else if self.wanted {
            is_listed(&text) || self.items(text).iter().all(is_listed)
        } else {
            !is_listed(&text) && !self.items(text).iter().any(is_listed)
        }
    }

    /// Whether `text` is in any of `cases`. `None` if that is unsure, or the rule passes it by.
    fn has_case(&self, text: &str, cases: &[String]) -> Option<bool> {
        let first = text.chars().next()?;
        let is_judged = match self.field {
            Field::Header => first.is_ascii_alphabetic(),
            Field::Description => {
                first.is_alphabetic() && first.to_lowercase().ne(first.to_uppercase())
            }
            Field::Type | Field::Scope => true,
        };
        let items = self.items(text);
        let has = |name: &String| logic::all(items.iter().map(|item| case::has(item, name)));
        is_judged.then(|| logic::any(cases.iter().map(has)))?
    }
}

impl std::fmt::Display for Rule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}: {}", self.name, if self.wanted { "always" } else { "never" })?;
        match &self.demand {
            Demand::Listed(list) | Demand::Case(list) => write!(formatter, " {}", list.join(", ")),
            Demand::MaxLength(length) | Demand::MinLength(length) => write!(formatter, " {length}"),
            Demand::Ending(mark) => write!(formatter, " {mark:?}"),
            Demand::Empty | Demand::Exclamation | Demand::Trimmed => Ok(()),
        }
    }
}
