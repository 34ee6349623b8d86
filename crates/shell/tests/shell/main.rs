//! The library, with the real bash.

mod customising;
mod layout;
mod long_output;
mod running;
mod settings;

use toolrail_shell::{Message, Messages, Shell, Store};
use toolrail_testkit::Sandbox;

/// A shell that runs and saves in `sandbox`. Its status line has no time, which would vary.
fn shell_in(sandbox: &Sandbox) -> Shell {
    let store = Some(Store::at(sandbox.path("copies")));
    let mut shell = Shell { cwd: sandbox.root().into(), store, ..Shell::default() };
    shell.layout.messages = Messages::default().reword(|message| match message.clone() {
        Message::Exited { code, signal, .. } => {
            Some(Messages::default().text(&Message::Exited { code, signal, duration_ms: 0 }))
        }
        _ => None,
    });
    shell
}

fn text_of(command: &str) -> String {
    shell_in(&Sandbox::with(&[])).run(command).text()
}
