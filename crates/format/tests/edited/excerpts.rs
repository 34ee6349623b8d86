//! Formatting only the part of a long script that is around the edit.

use std::path::Path;

use toolrail_format::edited::format_excerpt;

use crate::support::{cli, versions};

/// `file` with sixty numbered copies of `statement` for each `…`.
fn long(file: &str, statement: &str) -> String {
    let copies: String = (0..60).map(|n| statement.replace('#', &n.to_string())).collect();
    file.replace('…', &copies)
}

/// The text to store, and the texts that the formatter was given.
fn excerpt(file: &str, format: impl Fn(&str) -> Option<String>) -> (Option<String>, Vec<String>) {
    let [before, edited, _] = versions(file);
    let mut given = Vec::new();
    let stored = format_excerpt(Path::new("a.ts"), &before, &edited, &mut |text| {
        given.push(text.to_owned());
        format(text).ok_or(())
    });
    (stored, given)
}

fn prettier(text: &str) -> Option<String> {
    cli("a.ts", text).ok()
}

/// Checks that short texts are enough to get the third version of `file`. Returns the runs.
#[track_caller]
fn check(file: &str) -> usize {
    let (stored, given) = excerpt(file, prettier);
    assert_eq!(stored.as_ref(), Some(&versions(file)[2]));
    assert!(given.iter().all(|text| text.lines().count() < 30), "{given:?}");
    given.len()
}

#[test]
fn a_clean_file_takes_one_short_run() {
    let file =
        "class A {\n…  f() {\n    «g();¦if(a){g(1)}¦if (a) {\n      g(1);\n    }»\n  }\n…}\n";
    assert_eq!(check(&long(file, "  // Says #.\n  m#() {\n    return #;\n  }\n")), 1);
}

#[test]
fn a_legacy_file_keeps_its_endings_and_an_indentation_that_the_excerpt_does_not_show() {
    let file =
        "\u{feff}let a='a'\n…let b\nlet c\nlet d\n«¦if(a){b=1}\n¦if (a) {\n\tb = 1;\n}\n»let e";
    let file = long(file, "let v#\nfunction f#(){\n\treturn #\n}\n").replace('\n', "\r\n");
    assert_eq!(check(&file), 2);
}

#[test]
fn an_edit_that_moves_the_statements_left_out_needs_the_whole_file() {
    let wrapped = "let a='a';\n«¦if (a) {\n¦»if (b) {\n  if (c) {\n    d();\n  }\n…}\n«¦}\n¦»";
    assert_eq!(excerpt(&long(wrapped, "  f(#);\n"), prettier).0, None);
    let clean = "«f(() => {¦f(aVeryLongArgument + anotherOneThatIsJustAsLong, aThirdOneThatBreaksTheLine, () => {¦»\n…});\n";
    assert_eq!(excerpt(&long(clean, "  g(#);\n"), prettier).0, None);
}

#[test]
fn so_does_a_formatter_that_fails_or_drops_an_import() {
    let file = long("import { «a¦a, b¦» } from \"c\";\n…", "b(a, #);\n");
    assert_eq!(excerpt(&file, |_| None).0, None);
    assert_eq!(excerpt(&file, |text| Some(text.replace("{ a, b }", "{ a }"))).0, None);
}

#[test]
fn imports_and_quoted_members_are_never_left_out() {
    let file = "…import a from \"a\";\n…interface A {\n…readonly \"b-c\": 1;\n…«¦d: 1;\n¦»}\n";
    let (_, given) = excerpt(&long(file, "m#: T;\n"), |_| None);
    assert!(given[0].contains("import a") && given[0].contains("b-c"), "{given:?}");
}

#[test]
fn nothing_is_left_out_where_code_and_text_could_be_confused() {
    for file in [
        "const code = `\n…«a¦b¦»( 1 );\n…`;\n",
        "…if (a) /`/.test(b);\n…const code = `\n…«a¦b¦»( 1 );\n…`;\n",
        "…«a¦b¦»( 1 );\n…f(\n",
        "«/*\n¦¦»…«*/\n¦¦»",
        "«// prettier-ignore\n¦¦»function f() {\n…}\n",
    ] {
        let (_, given) = excerpt(&long(file, "g(#);\n"), |_| None);
        assert_eq!(given, [""; 0], "{file}");
    }
}
