//! A real Node worker.

use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use toolrail_process::{Limit, Stop};
use toolrail_rpc::{Connection, Error};

const WORKER: &str = r#"
    exports.echo = async (text) => { console.log("chatter"); return text; };
    exports.half = () => "\\ud83d" + "😀"[0];
    exports.fail = () => { throw new Error("no good"); };
    exports.crash = () => { console.error("last words"); process.exit(1); };
    exports.hang = () => new Promise(() => {});
"#;

fn worker() -> Connection {
    Connection::node_worker(&mut Command::new("node"), WORKER).unwrap()
}

#[test]
fn text_of_any_size_and_script_comes_back_whole() {
    let worker = worker();
    for text in [String::new(), "é😀\r\n\r\n".repeat(300_000)] {
        assert!(worker.request::<String>("echo", &text, &Limit::default()).unwrap() == text);
    }
    assert_eq!(worker.request::<String>("half", (), &Limit::default()).unwrap(), "\\ud83d\u{fffd}");
}

#[test]
fn a_failed_or_overdue_request_leaves_the_worker_usable() {
    let worker = worker();
    let failed = worker.request::<Value>("fail", (), &Limit::default());
    assert_eq!(failed.unwrap_err().to_string(), "Error: no good");
    let overdue = worker.request::<Value>("hang", (), &Limit::after(Duration::from_millis(20)));
    assert!(matches!(overdue, Err(Error::Stopped(Stop::TimedOut))));
    assert_eq!(worker.request::<u8>("echo", 7, &Limit::default()).unwrap(), 7);
}

#[test]
fn a_crash_fails_this_request_and_later_ones() {
    let worker = worker();
    for method in ["crash", "echo"] {
        assert!(matches!(
            worker.request::<Value>(method, (), &Limit::default()),
            Err(Error::Closed(_))
        ));
    }
    assert!(!worker.is_open());
}
