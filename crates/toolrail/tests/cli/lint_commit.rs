//! `toolrail lint-commit`.

use serde_json::{Value, json};
use toolrail_testkit::Sandbox;

use crate::support::{command, toolrail};

#[test]
fn a_good_command_is_silent_and_a_bad_one_gets_the_hint() {
    let project = Sandbox::repository(&[]);
    let good = toolrail(&project, &["lint-commit"], "git commit -m 'fix: x'");
    assert_eq!((good.code, &*good.stdout, &*good.stderr), (0, "", ""));
    let bad = toolrail(&project, &["lint-commit"], "\u{feff}git commit -m wip\r\n");
    assert_eq!((bad.code, &*bad.stdout), (1, ""));
    assert!(bad.stderr.contains("Subject: \"wip\""), "{bad:?}");
}

#[test]
fn json_gives_the_verdict() {
    let project = Sandbox::repository(&[]);
    let verdict = |command| {
        let ran = toolrail(&project, &["lint-commit", "--json"], command);
        (ran.code, serde_json::from_str::<Value>(&ran.stdout).unwrap())
    };
    assert_eq!(verdict("ls"), (0, json!({ "blocked": false })));
    let (code, bad) = verdict("git commit -m 'Fix: x'");
    assert_eq!((code, &bad["blocked"], &bad["rules"]), (1, &json!(true), &json!(["type-enum"])));
    assert_eq!((&bad["subject"], &bad["suggestion"]), (&json!("Fix: x"), &json!("fix: x")));
}

#[test]
fn a_message_file_is_read_less_its_comments_and_what_is_below_the_scissors() {
    let project = Sandbox::repository(&[]);
    let code = |message: &str| {
        project.write("消息 1", message);
        toolrail(&project, &["lint-commit", "--message-file", "消息 1"], "").code
    };
    assert_eq!(code("\u{feff}\r\n# Please enter\r\nfix: x\r\n"), 0);
    assert_eq!(code("# Please enter\nwip\n"), 1);
    assert_eq!(code("#12 done\n"), 1);
    assert_eq!(code("\n# ------------------------ >8 ------------------------\ndiff --git\n"), 0);
    project.git(&["config", "core.commentChar", ";"]);
    assert_eq!(code("; Please enter\nfix: x\n"), 0);
    assert_eq!(code("#1 done\nfix: x\n"), 1);

    let piped = toolrail(&project, &["lint-commit", "--message-file", "-"], "wip");
    assert!(piped.code == 1 && !piped.stderr.contains("command"), "{piped:?}");
}

#[test]
fn bad_input_gets_one_clear_message() {
    let project = Sandbox::repository(&[]);
    let missing = toolrail(&project, &["lint-commit", "--message-file", "nothing"], "");
    assert!(missing.code == 2 && missing.stderr.contains("cannot read nothing"), "{missing:?}");
    let huge = [&[b' '; 5 << 20][..], b"git commit -m x"].concat();
    for (command, cause) in [(&b"git commit -m \xff'"[..], "could not be parsed"), (&huge, "1 MB")]
    {
        let ran = toolrail(&project, &["lint-commit"], command);
        assert!(
            ran.code == 0 && ran.stderr.contains(cause) && ran.stderr.lines().count() == 1,
            "{ran:?}"
        );
    }
}

#[test]
fn a_mistyped_setting_is_named_and_the_others_hold() {
    let settings = r#"{ "commitLint": { "mode": "never", "types": ["deps"] } }"#;
    let project = Sandbox::repository(&[(".pi/settings.json", settings)]);
    let ran = toolrail(&project, &["lint-commit"], "git commit -m 'deps: x'");
    assert!(ran.code == 0 && ran.stderr.contains("commitLint.mode"), "{ran:?}");
}

#[test]
fn a_reader_that_left_early_does_not_hide_a_finding() {
    let project = Sandbox::with(&[("message", "wip\n")]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let args = ["lint-commit", "--json", "--message-file", "message"];
    let status = command(&project, &project, &args).stdout(writer).status().unwrap();
    assert_eq!(status.code(), Some(1));
}
