use std::time::Duration;

use serde_json::json;
use toolrail_shell::{
    Cancel, Content, Context, DefaultFormatter, FormatError, Formatter, Input, JsonFormatter, Keep,
    Messages, Note, Part, Report, Shell, Signature, TimeUnit, Timeouts,
};
use toolrail_testkit::Sandbox;

use crate::shell_in;

struct Own(fn(&Report, &Context) -> Result<Content, FormatError>);

impl Formatter for Own {
    fn id(&self) -> &str {
        "own"
    }

    fn format(&self, report: &Report, context: &Context) -> Result<Content, FormatError> {
        self.0(report, context)
    }
}

fn with_formatter(sandbox: &Sandbox, formatter: impl Formatter + 'static) -> Shell {
    let mut shell = shell_in(sandbox);
    shell.layout.formatter = Box::new(formatter);
    shell
}

fn clamped() -> Input {
    Input::from("echo hi").timeout(Duration::from_secs(900))
}

#[test]
fn s1_s14_s15_hooks_change_the_text_and_not_the_report() {
    let sandbox = Sandbox::with(&[]);
    let formatter = DefaultFormatter::default()
        .notes(|note| Some(Note { message: "shorter".into(), ..note }))
        .note_line(|note, _| format!("<{}>{}", note.code, note.message));
    let restyled = with_formatter(&sandbox, formatter).run(clamped());
    assert_eq!(restyled.text(), "Exit code 0 · 0 s\nhi\n\n<clamped>shorter");
    let hidden =
        with_formatter(&sandbox, DefaultFormatter::default().notes(|_| None)).run(clamped());
    assert_eq!(hidden.text(), "Exit code 0 · 0 s\nhi");

    let plain = shell_in(&sandbox).run(clamped()).report;
    for Report { status, output, notes, .. } in [restyled.report, hidden.report] {
        assert_eq!((status, &output, &notes), (plain.status, &plain.output, &plain.notes));
    }
}

#[test]
fn s16_s17_templates_get_each_messages_arguments() {
    let sandbox = Sandbox::with(&[]);
    let mut shell = shell_in(&sandbox);
    shell.limits.output.keep = Keep::Tail;
    let templates = [
        ("exited", r#"{"exit":"{code}","signal":"{signal}"}"#),
        ("noOutput", "-"),
        ("timedOut", "{timeoutMs} is {timeout}"),
        ("timeoutClamped", "{requestedMs}>{maxMs} {requested}>{max}"),
        ("omitted", "{lines}|{bytes}|{size}|{firstLine}-{lastLine}|{spill}"),
    ];
    for (name, text) in templates {
        shell.layout.messages = shell.layout.messages.template(name, text).unwrap();
    }
    assert_eq!(
        shell.run(clamped()).text(),
        "{\"exit\":\"0\",\"signal\":\"\"}\nhi\n\n[bash:clamped] 900000>600000 15 min>10 min"
    );
    assert_eq!(shell.run("kill -9 $$").text(), "{\"exit\":\"SIGKILL\",\"signal\":\"SIGKILL\"}\n-");
    let slow = Input::from("sleep 60").timeout(Duration::from_millis(100));
    assert_eq!(shell.run(slow).text(), "100 is 0.1 s\n-");
    let output = shell.run("seq 5000").report.output.unwrap();
    let (lines, bytes, spill) = (output.omitted_lines, output.omitted_bytes, output.spill.unwrap());
    let size = toolrail_output::format_size(bytes);
    let marker = format!("{lines}|{bytes}|{size}|1-{lines}|{}", spill.display());
    assert_eq!(output.text, format!("{marker}\n{}", output.tail.unwrap()));
}

#[test]
fn s16_an_unknown_name_or_placeholder_is_rejected() {
    let error = |name, text| Messages::default().template(name, text).unwrap_err().to_string();
    assert_eq!(error("exit", ""), "Unknown shell message: exit");
    assert_eq!(
        error("timedOut", "{code}"),
        "unknown placeholder {code} (known here: {timeoutMs}, {timeout})"
    );
}

#[test]
fn s18_notes_use_the_tools_own_names_and_unit() {
    let sandbox = Sandbox::with(&[]);
    let signature = Signature {
        command: "cmd".into(),
        timeout: "wait".into(),
        timeout_unit: TimeUnit::Seconds,
        cwd: None,
    };
    assert_eq!(signature.schema()["required"], json!(["cmd"]));
    let mut shell = shell_in(&sandbox);
    shell.layout.messages = signature.messages();
    shell.limits.timeouts =
        Timeouts::new(Some(Duration::from_millis(100)), Some(Duration::from_secs(600))).unwrap();
    let call = |arguments| shell.call(&signature, &arguments, &Cancel::default()).text();
    assert!(call(json!({ "cmd": "true", "wait": 900 })).ends_with(
        "The requested timeout of 900 seconds is over the maximum, so 600 seconds was used."
    ));
    assert_eq!(
        call(json!({ "cmd": "sleep 60", "wait": null })),
        "Timed out after 0.1 s. The process tree was stopped.\n(no output)\n\n\
         [bash:default-timeout] No timeout was given, so the default of 0.1 seconds was used. \
         Set wait to allow more time."
    );
}

#[test]
fn s19_a_formatter_may_give_parts_and_sees_the_context() {
    let formatter = Own(|report, context| {
        let tail = &report.output.as_ref().ok_or("no output")?.tail;
        let text = format!("{} {} {tail:?}", context.tool, context.limits.max_bytes);
        Ok(Content(vec![
            Part::Text { text },
            Part::Image { data: "AA==".into(), mime_type: "image/png".into() },
        ]))
    });
    assert_eq!(
        json!(with_formatter(&Sandbox::with(&[]), formatter).run("echo hi").content),
        json!([
            { "type": "text", "text": "bash 30000 None" },
            { "type": "image", "data": "AA==", "mimeType": "image/png" },
        ])
    );
}

#[test]
fn s20_json_says_everything_and_stays_within_the_cap() {
    let sandbox = Sandbox::with(&[]);
    let shell = with_formatter(&sandbox, JsonFormatter::default());
    assert_eq!(
        shell.run("echo greet.ts").text(),
        r#"{"status":"ok","exitCode":0,"output":"greet.ts"}"#
    );
    assert_eq!(
        shell.run("").text(),
        r#"{"status":"error","error":"The bash input was rejected: the command is blank"}"#
    );
    assert!(
        shell.run(clamped()).text().contains(r#""notes":[{"code":"clamped","message":"The req"#)
    );
    let text = shell.run(r#"seq -f '"%g","a\b"' 9000"#).text();
    let fields: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert!(text.len() <= 30_000 && fields["output"].as_str().unwrap().contains("not shown"));
}

#[test]
fn s21_sw15_a_failing_formatter_gives_the_default_and_one_warning() {
    for (formatter, cause) in
        [(Own(|_, _| Err("no luck".into())), "no luck"), (Own(|_, _| panic!()), "it panicked")]
    {
        let sandbox = Sandbox::with(&[]);
        let shell = with_formatter(&sandbox, formatter);
        shell.run("true");
        let outcome = shell.run("echo hi; exit 2");
        assert_eq!(outcome.text(), "Exit code 2 · 0 s\nhi");
        assert_eq!(outcome.report.notes, []);
        assert_eq!(
            shell.layout.notices.said(),
            [format!(
                "the shell formatter \"own\" failed, so the default layout was used: {cause}"
            )]
        );
    }
}
