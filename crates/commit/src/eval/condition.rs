//! `test`, `[[ ]]` and arithmetic, as far as they show that a branch is never taken.

use super::pattern::{self, Pattern};
use super::state::{FAILURE, Process, State};
use crate::logic;
use crate::syntax::name_length;
use crate::text::{is_empty, is_known};

/// Whether a test holds. `extended` is for `[[ ]]`, where `==` takes a pattern.
pub fn test(words: &[&str], extended: bool, state: &State) -> Option<bool> {
    if words.iter().any(|word| word.starts_with('(')) {
        return None;
    }
    let all = |words: &[&str]| {
        logic::all(words.split(|word| *word == "&&").map(|words| single(words, extended, state)))
    };
    logic::any(words.split(|word| *word == "||").map(all))
}

/// Whether a test asks about nothing but known text: no file, terminal or shell option.
pub fn is_about_known_text(words: &[&str]) -> bool {
    let looks_outside = |word: &str| match word.as_bytes() {
        [b'-', letter] => !b"anoz".contains(letter),
        _ => matches!(word, "-nt" | "-ot" | "-ef"),
    };
    words.iter().all(|word| is_known(word) && !looks_outside(word))
}

/// Whether an arithmetic expression has nothing but numbers and known variables in it.
pub fn has_known_operands(expression: &str, process: &Process) -> bool {
    let is_named = |after: &str| name_length(after.trim_start_matches('{')) > 0;
    !expression.contains('`')
        && expression.split('$').skip(1).all(is_named)
        && names(expression).all(|name| is_known(&process.text(name)))
}

fn names(expression: &str) -> impl Iterator<Item = &str> {
    let words = expression.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(|word| name_length(word) > 0)
}

fn single(words: &[&str], extended: bool, state: &State) -> Option<bool> {
    let equal = |left: &str, right: &str| {
        if extended {
            return Pattern::new(right)?.matches(left);
        }
        (is_known(left) && is_known(right)).then_some(left == right)
    };

    match *words {
        [FAILURE, sign, "0"] => single(&["1", sign, "0"], extended, state),
        [left, "=" | "==", right] => equal(left, right),
        ["!", ref rest @ ..] if (1..=3).contains(&rest.len()) => {
            logic::not(single(rest, extended, state))
        }
        [text, "=~", expression] if extended => pattern::is_found(expression, text),
        [left, "!=", right] => logic::not(equal(left, right)),
        [left, sign, right] if sign.starts_with('-') => {
            Some(calculate(left.parse().ok()?, sign, right.parse().ok()?)? != 0)
        }
        [text] | ["-n", text] => logic::not(is_empty(text)),
        ["-z", text] => is_empty(text),
        [question @ ("-e" | "-f" | "-d" | "-s"), name] => {
            Some(state.files.on_disk(&state.path(name)?)?.is_ok_and(|found| match question {
                "-f" => found.is_file(),
                "-d" => found.is_dir(),
                "-s" => found.len() > 0,
                _ => true,
            }))
        }
        _ => None,
    }
}

/// The value of one number or one operation. Any variable that the expression may assign to is
/// forgotten.
pub fn arithmetic(expression: &str, process: &mut Process) -> Option<i64> {
    let is_sign = |c: char| "+-*/%<>=!".contains(c);
    let number = |text: &str| {
        let (text, name) = (text.trim(), text.trim().trim_start_matches('$'));
        let digits = if name_length(name) > 0 { process.text(name) } else { text.to_owned() };
        // A leading zero makes it octal.
        digits.parse::<i64>().ok().filter(|number| number.to_string() == digits)
    };
    let value = match expression.find(is_sign) {
        None => number(expression),
        Some(start) => {
            let (left, rest) = expression.split_at(start);
            let right = rest.trim_start_matches(is_sign);
            let sign = &rest[..rest.len() - right.len()];
            number(left).zip(number(right)).and_then(|(left, right)| calculate(left, sign, right))
        }
    };
    if value.is_none() && may_assign(expression) {
        names(expression).for_each(|name| process.forget(name));
    }
    value
}

fn may_assign(expression: &str) -> bool {
    let mut signs = expression.split(|c: char| !"+-<>=!".contains(c));
    signs.any(|sign| {
        !matches!(sign, "==" | "!=" | "<=" | ">=")
            && ["=", "++", "--"].iter().any(|change| sign.contains(change))
    })
}

fn calculate(left: i64, sign: &str, right: i64) -> Option<i64> {
    match sign {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        "%" => left.checked_rem(right),
        "==" | "-eq" => Some((left == right).into()),
        "!=" | "-ne" => Some((left != right).into()),
        "<" | "-lt" => Some((left < right).into()),
        "<=" | "-le" => Some((left <= right).into()),
        ">" | "-gt" => Some((left > right).into()),
        ">=" | "-ge" => Some((left >= right).into()),
        _ => None,
    }
}
