//! No command makes the judge panic or hang, and no hint is long.
#![no_main]

use std::sync::LazyLock;

use toolrail_commit::{CommitSettings, Judge, Mode};
use toolrail_process::Cancel;
use toolrail_project::Project;
use toolrail_testkit::Sandbox;

static PROJECT: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::with(&[("msg.txt", "wip\n")]));
static JUDGE: LazyLock<Judge> = LazyLock::new(|| {
    // The default mode would start git for each bad subject.
    let settings = CommitSettings { mode: Mode::Always, ..CommitSettings::default() };
    Judge::new(settings, Project::new(PROJECT.root()))
});

libfuzzer_sys::fuzz_target!(|command: &str| {
    if let Some(objection) = JUDGE.judge_command(command, "", &Cancel::default()) {
        assert!(objection.hint.len() < 8192);
    }
});
