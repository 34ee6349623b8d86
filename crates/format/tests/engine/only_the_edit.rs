//! `scope`, and what stands for "before" when nobody looked.

use serde_json::{Value, json};
use toolrail_project::{Before, Edit};
use toolrail_testkit::{Sandbox, tool};

use crate::support::{Rig, and, real};

const LEGACY: &str = "keep=[1,2]\nn = 1\nlast={ 'a':1 }\n";
const EDITED: &str = "keep=[1,2]\nn=2\nlast={ 'a':1 }\n";
const NARROW: &str = "keep=[1,2]\nn = 2\nlast={ 'a':1 }\n";
const WHOLE: &str = "keep = [1, 2]\nn = 2\nlast = {\"a\": 1}\n";

pub fn ruff_project(files: &[(&str, &str)]) -> Sandbox {
    let dir = Sandbox::repository(&[files, &[("ruff.toml", "")]].concat());
    dir.link(".venv/bin/ruff", tool("formatters/bin/ruff"));
    dir
}

fn rewriter() -> Value {
    real("ruff", &["format", "--no-cache", "--force-exclude", "$FILE"], ".py")
}

fn edited(definition: Value) -> Value {
    json!({ "formatters": { "fmt": and(definition, json!({ "scope": "edited" })) } })
}

fn unseen(rig: &Rig, name: &str, text: &str) -> String {
    let edit = Edit { path: rig.dir.write(name, text), before: Before::Unknown };
    rig.shown(&rig.format(&[edit]).text)
}

#[test]
fn fw1_only_the_edit_of_a_legacy_file_is_formatted_and_all_of_a_new_or_clean_one() {
    let filter = real("ruff", &["format", "--stdin-filename", "$FILE", "-"], ".py");
    let general = json!({ "scope": "edited", "formatters": { "fmt": rewriter() } });
    let filter = edited(and(filter, json!({ "stdin": true })));
    for settings in [json!({}), edited(rewriter()), filter, general] {
        let dir = ruff_project(&[("old.py", LEGACY), ("clean.py", "def f():\n    pass\n")]);
        let rig = Rig::new(dir, settings);
        rig.write_all(&[
            ("old.py", EDITED),
            ("new.py", EDITED),
            ("clean.py", "def f():\n    pass\nf()\n"),
        ]);
        assert_eq!([rig.read("old.py"), rig.read("new.py")], [NARROW, WHOLE]);
        assert_eq!(rig.read("clean.py"), "def f():\n    pass\n\n\nf()\n");
        assert_eq!(rig.dir.git(&["status", "--short"]), " M clean.py\n M old.py\n?? new.py\n");
    }
}

#[test]
fn the_whole_file_is_the_default_when_configured_and_a_choice_when_detected() {
    for settings in [json!({ "formatters": { "fmt": rewriter() } }), json!({ "scope": "file" })] {
        let rig = Rig::new(ruff_project(&[("old.py", LEGACY)]), settings);
        rig.write("old.py", EDITED);
        assert_eq!(rig.read("old.py"), WHOLE);
    }
}

#[test]
fn a_copy_that_the_formatter_ignores_does_not_pass_for_a_clean_file() {
    let dir = ruff_project(&[("old.py", LEGACY)]);
    dir.write("ruff.toml", "exclude = ['toolrail-copy-*']");
    let rig = Rig::new(dir, edited(rewriter()));
    assert_eq!(rig.write("old.py", EDITED), "");
    assert_eq!(rig.read("old.py"), EDITED);
    assert!(rig.notices()[0].contains("treats a copy of the file differently"));
}

#[test]
fn an_unknown_earlier_text_is_taken_from_head_whatever_its_line_endings() {
    let rig = Rig::new(ruff_project(&[("old.py", LEGACY)]), json!({}));
    for ending in ["\n", "\r\n"] {
        unseen(&rig, "old.py", &EDITED.replace('\n', ending));
        assert_eq!(rig.read("old.py"), NARROW.replace('\n', ending));
    }
}

#[test]
fn without_any_earlier_text_the_file_is_left_and_the_report_says_why() {
    let rig = Rig::new(Sandbox::with(&[]), edited(rewriter()));
    let text = unseen(&rig, "old.py", EDITED);
    assert!(
        text.starts_with("toolrail: fmt did not format ROOT/old.py: its earlier text is unknown")
    );
    assert_eq!(rig.read("old.py"), EDITED);
}

#[test]
fn detected_files_are_reported_in_order_and_a_syntax_error_leaves_its_file() {
    let rig = Rig::new(ruff_project(&[]), json!({}));
    let text = rig.write_all(&[("a.py", "a=("), ("b.py", "b=1"), ("c.py", "c=("), ("d.py", "d=1")]);
    let places = ["for ROOT/a.py", "for ROOT/c.py", "ruff: b.py", "ruff: d.py"];
    assert!(places.map(|place| text.find(place).unwrap()).is_sorted(), "{text}");
    assert!(!text.contains("Skill"));
    assert_eq!(rig.read("a.py"), "a=(");
}

#[test]
fn an_edit_that_mends_a_syntax_error_is_formatted_with_the_edits_that_made_it() {
    let filter = real("ruff", &["format", "--stdin-filename", "$FILE", "-"], ".py");
    let filter = edited(and(filter, json!({ "stdin": true })));
    for settings in [json!({}), edited(rewriter()), filter] {
        let old = "a=1\nb = 2\nc=3\nd = 4\ne=5\n";
        let files = [("old.py", old), ("undone.py", old), ("clean.py", "def f():\n    pass\n")];
        let rig = Rig::new(ruff_project(&files), settings);
        let after = |name, texts: &[&str]| {
            texts.iter().for_each(|text| drop(rig.write(name, text)));
            rig.read(name)
        };
        assert_eq!(after("new.py", &["a=1\nf(\n", "a=1\nf()\n"]), "a = 1\nf()\n");
        assert_eq!(
            after("clean.py", &["def f():\n    pass\na=1\nf(\n", "def f():\n    pass\na=1\nf()\n"]),
            "def f():\n    pass\n\n\na = 1\nf()\n"
        );
        let steps = [
            "a=1\nb=7\nc=3\nd = (4\ne=5\n",
            "a=1\nb=7\nc=3\nd=[8\ne=5\n",
            "a=1\nb=7\nc=3\nd=[8]\ne=5\n",
        ];
        assert_eq!(after("old.py", &steps), "a=1\nb = 7\nc=3\nd = [8]\ne=5\n");
        assert_eq!(after("undone.py", &[steps[0], old]), old);
    }
}

#[test]
fn a_syntax_error_is_forgotten_once_someone_else_has_changed_the_file() {
    let rig = Rig::new(ruff_project(&[]), json!({}));
    rig.write("new.py", "a=1\nf(\n");
    rig.dir.write("new.py", "a=1\ntheirs=2\nf(\n");
    rig.write("new.py", "a=1\ntheirs=2\nf( )\n");
    assert_eq!(rig.read("new.py"), "a=1\ntheirs=2\nf()\n");
}
