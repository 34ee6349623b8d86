//! What special exit codes tend to mean. Any program can exit with any code, so nothing here is
//! stated as a fact about the run.

/// The signals that have the same number on every Unix. SIGHUP is left out because git exits with
/// 129 on a usage error.
const SIGNALS: &[(i32, &str, &str)] = &[
    (2, "SIGINT", "an interrupt"),
    (3, "SIGQUIT", "a request to quit"),
    (4, "SIGILL", "an illegal instruction"),
    (6, "SIGABRT", "an abort, such as a failed assertion"),
    (8, "SIGFPE", "an arithmetic fault"),
    (9, "SIGKILL", "a kill, often for lack of memory"),
    (11, "SIGSEGV", "a segmentation fault"),
    (13, "SIGPIPE", "a write to a closed pipe"),
    (15, "SIGTERM", "a request to end"),
];

/// A sentence on `code`, if it is special for `command`.
pub fn explain(code: i32, command: &str, has_output: bool) -> Option<String> {
    match code {
        126 => Some("126 usually means that a command was found but could not be run.".into()),
        127 => Some("127 usually means that a command was not found.".into()),
        1 | 124 => {
            let last = last_command(command)?;
            // An earlier command or a redirection may be what failed. It would have said why.
            let may_be_another = last.ends_list || last.opens_a_file();
            if code == 1 && (last.may_be_skipped || (may_be_another && has_output)) {
                return None;
            }
            let program = last.program()?;
            let when = match (program, code) {
                ("grep" | "egrep" | "fgrep" | "rg" | "git grep" | "pgrep", 1) => "nothing matches",
                ("diff" | "cmp", 1) => "its inputs differ",
                ("timeout", 124) => "its time is up",
                _ => return None,
            };
            Some(format!("{program} exits with {code} when {when}."))
        }
        _ => {
            let (_, name, cause) = SIGNALS.iter().find(|(number, ..)| 128 + number == code)?;
            Some(format!("{code} may mean that a process was ended by {name} ({cause})."))
        }
    }
}

struct LastCommand<'a> {
    text: &'a str,
    /// Whether more than a pipeline comes before it.
    ends_list: bool,
    /// Whether an earlier command could end the list without a word.
    may_be_skipped: bool,
}

impl LastCommand<'_> {
    fn opens_a_file(&self) -> bool {
        let mut targets = self.text.split(['<', '>']).skip(1).map(str::trim_start);
        targets.any(|target| !target.starts_with('&') && !target.starts_with("/dev/null"))
    }

    fn program(&self) -> Option<&str> {
        let mut words = self.text.split_whitespace();
        match words.next()? {
            "git" if words.next() == Some("grep") => Some("git grep"),
            path => path.rsplit('/').next(),
        }
    }
}

/// The last command of a plain list of pipelines. Anything that needs a real parser gives `None`,
/// which costs no more than a hint.
fn last_command(command: &str) -> Option<LastCommand<'_>> {
    let command = command.trim_end();
    let mut last = LastCommand { text: command, ends_list: false, may_be_skipped: false };
    let mut quote = None;
    let mut bytes = command.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        let (before, after) = (&command.as_bytes()[..at], &command.as_bytes()[at + 1..]);
        match (quote, byte) {
            (Some(open), _) if open == byte => quote = None,
            (Some(b'"') | None, b'\\') => drop(bytes.next()),
            (Some(_), _) => {}
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, b'(' | b'`' | b'#') => return None,
            (None, b'<') if after.starts_with(b"<") => return None,
            (None, b'&') if before.ends_with(b">") || after.starts_with(b">") => {}
            (None, b'|' | b'&' | b';' | b'\n') => {
                last.ends_list |= byte != b'|' || after.starts_with(b"|");
                let is_condition = byte == b'&' && after.starts_with(b"&");
                last.may_be_skipped |= match last.program() {
                    Some("cd") => false,
                    Some("set" | "exit") => true,
                    _ => is_condition,
                };
                last.text = &command[at + 1..];
            }
            (None, _) => {}
        }
    }
    Some(last)
}
