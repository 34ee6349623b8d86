//! Two scopes of one block, from real files.

use indexmap::IndexMap;
use serde::Deserialize;
use toolrail_settings::{Block, Files, Loaded, Positive, Scope};
use toolrail_testkit::Sandbox;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Demo {
    size: Size,
    entries: IndexMap<String, Option<Size>>,
    names: Vec<String>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Size {
    lines: Option<Positive>,
    bytes: Option<Positive>,
}

impl Block for Demo {
    const KEY: &'static str = "demo";
    const WHOLE_ENTRIES: &'static [&'static str] = &["entries"];
    const ADDED_LISTS: &'static [&'static str] = &["names"];

    fn file_beneath(scope: Scope) -> Option<&'static str> {
        (scope == Scope::Project).then_some("demo.json")
    }
}

fn size(lines: Option<u64>, bytes: Option<u64>) -> Size {
    Size { lines: lines.map(Positive), bytes: bytes.map(Positive) }
}

/// Problems come back with the sandbox's path removed.
fn load(files: &[(&str, &str)]) -> Loaded<Demo> {
    let sandbox = Sandbox::with(files);
    let files = Files::read(&sandbox.path("g"), Some(&sandbox.path("p")));
    let loaded = files.load::<Demo>();
    let root = format!("{}/", sandbox.root().display());
    let problems = files
        .problems()
        .iter()
        .chain(&loaded.problems)
        .map(|line| line.replace(&root, ""))
        .collect();
    Loaded { problems, ..loaded }
}

#[test]
fn objects_merge_entries_replace_and_lists_add() {
    let Loaded { value, origins, problems } = load(&[
        (
            "g/settings.json",
            r#"{"demo": {"size": {"lines": 1, "bytes": 2}, "entries": {"b": {"lines": 1}, "2": {}}, "names": ["g"]}}"#,
        ),
        ("p/demo.json", r#"{"size": {"lines": 3}}"#),
        (
            "p/settings.json",
            r#"{"demo": {"size": {"lines": 4.0}, "entries": {"1": {}, "b": {"bytes": 5}}, "names": ["p"]}}"#,
        ),
    ]);
    assert_eq!(problems, [""; 0]);
    assert_eq!(value.size, size(Some(4), Some(2)));
    assert_eq!(value.entries.keys().collect::<Vec<_>>(), ["b", "2", "1"]);
    assert_eq!(value.entries["b"], Some(size(None, Some(5))));
    assert_eq!(value.names, ["g", "p"]);
    let files: Vec<_> = origins.iter().filter(|origin| origin.key == "demo.size.lines").collect();
    assert!(matches!(files[..], [origin] if origin.file.ends_with("p/settings.json")));
}

#[test]
fn each_fault_is_set_aside_alone() {
    let Loaded { value, problems, .. } = load(&[
        ("g/settings.json", r#"{"demo": {"size": {"lines": 1}, "entries": {"a": {}}}}"#),
        (
            "p/settings.json",
            r#"{"demo": {"size": {"lines": 0, "byte": 1, "bytes": 2}, "entries": {"a": {"lines": "x"}}, "names": [1]}}"#,
        ),
    ]);
    assert_eq!(value.size, size(Some(1), Some(2)));
    assert_eq!(value.entries["a"], None);
    assert_eq!(
        problems,
        [
            "project demo.size.lines: expected a positive integer (in p/settings.json)",
            "project demo.size.byte: unknown field (in p/settings.json)",
            "project demo.entries.a.lines: expected a positive integer (in p/settings.json)",
            "project demo.names: expected each item to be a string (in p/settings.json)",
        ]
    );
}

#[test]
fn a_broken_file_spoils_only_itself() {
    let good = "\u{feff}{\r\n\"demo\": {\"size\": {\"lines\": 1}}\r\n}\r\n";
    let huge = " ".repeat(5 << 20);
    let deep = "[".repeat(100_000);
    for (broken, cause) in [
        ("{", "not valid JSON"),
        ("[]", "expected a JSON object"),
        (&huge, "larger than 4 MB"),
        (&deep, "not valid JSON"),
    ] {
        let Loaded { value, problems, .. } =
            load(&[("g/settings.json", good), ("p/settings.json", broken)]);
        assert_eq!(value.size, size(Some(1), None));
        assert!(
            matches!(&problems[..], [line] if line.starts_with(&format!("project settings: {cause}"))),
            "{problems:?}"
        );
    }
}

#[test]
fn a_block_in_the_wrong_case_is_named() {
    let loaded = load(&[("g/settings.json", r#"{ "Demo": { "names": ["a"] }, "other": 1 }"#)]);
    assert_eq!(loaded.value, Demo::default());
    let [problem] = &loaded.problems[..] else { panic!("{:?}", loaded.problems) };
    assert!(problem.starts_with("global Demo: not read, since the name is `demo`"), "{problem}");
}
