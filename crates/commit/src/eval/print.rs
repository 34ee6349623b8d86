//! What `echo` and `printf` print.

use crate::text::{Escapes, HOLE, is_known, unescape};

/// `printf` repeats its format, so its output is cut here.
const MAX_PRINTED_BYTES: usize = 1 << 20;

pub fn echo(arguments: &[&str], is_bash: bool) -> String {
    let is_option = |word: &&&str| {
        word.strip_prefix('-').is_some_and(|letters| {
            !letters.is_empty() && letters.chars().all(|letter| "neE".contains(letter))
        })
    };
    let (options, words) = arguments.split_at(arguments.iter().take_while(is_option).count());
    let options = options.concat();
    let mut text = words.join(" ");
    if !is_bash {
        // Shells disagree on options and on backslashes.
        let is_portable = matches!(options.as_str(), "" | "-n");
        text = if is_portable { text.replace('\\', HOLE) } else { HOLE.to_owned() };
    } else if options.rfind('e') > options.rfind('E') {
        text = unescape(&text, Escapes::Echo);
    }
    if options.contains('n') { text } else { text + "\n" }
}

pub fn printf(format: &str, mut arguments: &[&str]) -> String {
    let mut printed = String::new();
    loop {
        let before = arguments.len();
        if format_once(format, &mut arguments, &mut printed).is_none() {
            return printed + HOLE;
        }
        if arguments.is_empty() || arguments.len() == before {
            return printed;
        }
    }
}

/// `None` if the rest of the output is unknown.
fn format_once(mut format: &str, arguments: &mut &[&str], printed: &mut String) -> Option<()> {
    while let Some((plain, directive)) = format.split_once('%') {
        printed.push_str(&unescape(plain, Escapes::C));
        let (conversion, rest) = directive.split_at_checked(1)?;
        format = rest;
        if conversion == "%" {
            printed.push('%');
            continue;
        }
        let argument = arguments.split_off_first().copied().unwrap_or_default();
        match conversion {
            "s" => printed.push_str(argument),
            "b" => printed.push_str(&unescape(argument, Escapes::Echo)),
            "d" | "i" if !argument.starts_with('0') => {
                printed.push_str(&argument.parse::<i64>().ok()?.to_string());
            }
            _ => return None,
        }
    }
    printed.push_str(&unescape(format, Escapes::C));
    (is_known(format) && printed.len() <= MAX_PRINTED_BYTES).then_some(())
}
