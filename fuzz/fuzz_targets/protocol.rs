//! No line from a host makes the sidecar panic or hang.
#![no_main]

use std::sync::LazyLock;

use serde_json::json;
use toolrail::pipeline::Pipeline;
use toolrail::protocol::{Handler, Incoming};
use toolrail::sidecar::{Task, lines};
use toolrail_testkit::Sandbox;

static PROJECT: LazyLock<Sandbox> = LazyLock::new(|| {
    let settings =
        r#"{"formatter": {"enabled": false}, "outputLimits": {"maxLines": 9, "maxBytes": 400}}"#;
    Sandbox::with(&[("settings.json", settings)])
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // With formatting off and no trust, no request writes to a file that it names or runs a tool.
    let root = PROJECT.root();
    let start = json!({
        "cwd": root, "globalSettingsDir": root, "projectSettingsDir": root,
        "trust": "denied", "off": [], "userMessage": "",
    });
    let pipeline = Pipeline::start(serde_json::from_value(start).unwrap(), |_| {});
    let mut input = input;
    while let Some(message) = lines::read(&mut input).unwrap() {
        if let Ok(Incoming::Request { method, params, .. } | Incoming::Note { method, params }) =
            message
        {
            let _ = pipeline.dispatch(&method, &params, &Task::default());
        }
    }
});
