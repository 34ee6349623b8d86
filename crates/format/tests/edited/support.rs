use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use toolrail_format::edited::format_edit;
use toolrail_testkit::{Sandbox, tool};

/// Runs the usual formatter for a file called `name`, with its default settings.
pub fn cli(name: &str, text: &str) -> Result<String, String> {
    cli_with(&[], name, text)
}

pub fn cli_with(options: &[&str], name: &str, text: &str) -> Result<String, String> {
    let native = |program: &str| tool(&format!("formatters/bin/{program}"));
    let npm = |program: &str| tool(&format!("formatters/node_modules/.bin/{program}"));
    let (program, args) = match name.rsplit('.').next().unwrap() {
        "py" => (native("ruff"), vec!["format", "--no-cache", "--stdin-filename", name]),
        "rs" => ("rustfmt".into(), vec!["--edition", "2024"]),
        "go" => (native("gofmt"), vec![]),
        "c" | "cpp" => (native("clang-format"), vec!["--style=LLVM", "--assume-filename", name]),
        "sh" => (native("shfmt"), vec![]),
        "lua" => (npm("stylua"), vec!["-"]),
        "toml" => (npm("taplo"), vec!["format", "-"]),
        _ => (npm("prettier"), vec!["--stdin-filepath", name]),
    };
    let folder = Sandbox::with(&[]);
    let mut child = Command::new(program)
        .args(args)
        .args(options)
        .current_dir(folder.root())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout).unwrap()),
        false => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
    }
}

/// The stored text, and how many runs of the formatter it took.
pub fn edit(name: &str, before: &str, edited: &str) -> (String, usize) {
    let mut runs = 0;
    let mut format = |text: &str| {
        runs += 1;
        cli(name, text)
    };
    let stored = format_edit(Path::new(name), Some(before), edited, &mut format).unwrap();
    (stored, runs)
}

/// The three versions of a file in which each `«old¦written¦stored»` is one edited place.
pub fn versions(file: &str) -> [String; 3] {
    [0, 1, 2].map(|index| {
        let parts = file.split(['«', '»']).enumerate();
        parts.map(|(at, part)| part.split('¦').nth(at % 2 * index).unwrap()).collect()
    })
}

/// Checks that the first two [`versions`] of `file` give the third. Returns the runs.
#[track_caller]
pub fn check(name: &str, file: &str) -> usize {
    let [before, edited, expected] = versions(file);
    let (stored, runs) = edit(name, &before, &edited);
    assert!(stored == expected, "stored:\n{stored}\nexpected:\n{expected}");
    runs
}
