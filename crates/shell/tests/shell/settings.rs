use std::time::Duration;

use serde_json::{Value, json};
use toolrail_project::Notices;
use toolrail_settings::{Files, Loaded};
use toolrail_shell::{FormatterChoice, ShellSettings};
use toolrail_testkit::Sandbox;

use crate::shell_in;

fn load(block: &Value) -> Loaded<ShellSettings> {
    let home = Sandbox::with(&[("settings.json", &json!({ "shellFormat": block }).to_string())]);
    Files::read(home.root(), None).load()
}

#[test]
fn sw14_wording_note_style_and_hidden_notes_are_settings() {
    let settings = load(&json!({
        "messages": { "exited": "exit={code}", "noOutput": "", "exitMeaning": "{{code}} {a-b}" },
        "noteLine": "<note code=\"{code}\">{message}</note>",
        "hideNotes": ["clamped"],
    }));
    let sandbox = Sandbox::with(&[]);
    let mut shell = shell_in(&sandbox);
    shell.layout = settings.value.layout("bash", &Notices::default());
    let input = toolrail_shell::Input::from("exit 127").timeout(Duration::from_secs(900));
    assert_eq!(shell.run(input).text(), "exit=127\n\n<note code=\"exit-code\">{127} {a-b}</note>");
}

#[test]
fn s16_each_faulty_setting_is_named_and_the_rest_holds() {
    let loaded = load(&json!({
        "messages": { "exitted": "x", "timedOut": "{code}", "aborted": 3, "noOutput": "-" },
        "noteLine": "{text}",
        "hideNotes": ["clampd"],
        "formatter": "jsno",
        "maxTimeoutMs": 5000,
    }));
    let expected = [
        "shellFormat.messages.exitted: Unknown shell message: exitted",
        "shellFormat.messages.timedOut: unknown placeholder {code}",
        "shellFormat.messages.aborted: expected a string",
        "shellFormat.noteLine: unknown placeholder {text}",
        "shellFormat.hideNotes: no note has the code \"clampd\"",
        "shellFormat.formatter: expected \"text\", \"json\" or the path",
    ];
    assert_eq!(loaded.problems.len(), expected.len(), "{:#?}", loaded.problems);
    for part in expected {
        assert!(loaded.problems.iter().any(|problem| problem.contains(part)), "{part}");
    }
    let kept = load(&json!({ "messages": { "noOutput": "-" }, "maxTimeoutMs": 5000 }));
    assert_eq!(loaded.value, kept.value);
}

#[test]
fn the_formatter_is_a_name_or_a_path() {
    let choice = |text| load(&json!({ "formatter": text })).value.formatter;
    assert_eq!(choice("json"), FormatterChoice::Json);
    assert_eq!(choice("./json.mjs"), FormatterChoice::Module("./json.mjs".into()));
}

#[test]
fn sw9_s24_timeouts_are_opt_in_and_the_maximum_wins_a_conflict() {
    let notices = Notices::default();
    assert_eq!(ShellSettings::default().timeouts(&notices).apply(None), None);
    let settings = load(&json!({ "defaultTimeoutMs": 9000, "maxTimeoutMs": 5000 })).value;
    assert_eq!(settings.timeouts(&notices).apply(None), Some(Duration::from_secs(5)));
    assert_eq!(
        notices.said(),
        ["shellFormat.defaultTimeoutMs is over maxTimeoutMs, so it is ignored"]
    );
}
