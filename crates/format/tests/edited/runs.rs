//! When a file is formatted whole, what is proven, and how many runs that takes.

use std::path::Path;

use toolrail_format::edited::format_edit;

use crate::support::{check, cli, edit, versions};

#[test]
fn fw1_a_new_file_is_formatted_whole() {
    let stored = format_edit(Path::new("a.py"), None, "a=1\n", &mut |text| cli("a.py", text));
    assert_eq!(stored.unwrap(), "a = 1\n");
}

#[test]
fn fw1_a_clean_file_stays_clean_where_the_edit_moves_its_neighbours() {
    let before = "package a\n\ntype A struct {\n\ta int\n\tb int\n\tc int\n}\n";
    let edited = before.replace("\tc int", "\tlonger int");
    assert_eq!(edit("a.go", before, &edited), (cli("a.go", &edited).unwrap(), 2));
}

#[test]
fn a_clean_file_stays_clean_when_the_edit_turns_the_formatter_on() {
    let edited = "a = 1\nb = 2\n\nc=3\n\nd=4\n";
    assert_eq!(
        edit("a.py", &format!("# fmt: off\n{edited}"), edited).0,
        cli("a.py", edited).unwrap()
    );
}

#[test]
fn an_edit_of_a_clean_file_takes_one_run() {
    assert_eq!(check("a.py", "a = 1\nb = «2¦3¦3»\n"), 1);
    assert_eq!(check("a.py", "def f():\n    «pass¦if a:b=3¦if a:\n        b = 3»\n"), 1);
    assert_eq!(check("a.go", "package a\r\n\r\nvar b «= 2¦=3¦= 3»\r\n"), 1);
}

#[test]
fn an_edit_that_needs_no_formatting_takes_one_run_in_any_file() {
    assert_eq!(check("a.py", "a=1\nb = «2¦3¦3»\n"), 1);
    assert_eq!(check("a.py", "class A:\n  def f(s):\n    b = «2¦3¦3»\n"), 1);
    assert_eq!(check("a.py", "a=1\n"), 1);
}

#[test]
fn an_earlier_text_that_does_not_parse_is_no_error() {
    check("a.py", "def f():\n    return 1\n«b=(¦b=( )¦b = ()»\n");
    check("a.py", "a=1\n«b=(¦b=( )¦b = ()»\n");
}

#[test]
fn a_syntax_error_in_the_edit_is_returned() {
    let format = &mut |text: &str| cli("a.py", text);
    let error = format_edit(Path::new("a.py"), Some("a=1\n"), "a=(\n", format).unwrap_err();
    assert!(error.contains("parse"), "{error}");
}

#[test]
fn a_place_that_would_change_the_meaning_stays_and_the_others_are_formatted() {
    // With another marker for emphasis on one line only, the two would no longer pair.
    let file = "#  T\n\n«a¦*b*¦_b_»\n\n*c «d¦e¦e»\nf*\n\n«g¦*h*¦_h_»\n";
    assert_eq!(check("a.md", file), 4);
}

#[test]
fn a_place_that_would_not_parse_stays_and_the_others_are_formatted() {
    let places: String = (1..9).map(|n| format!("x{n}=0\n«y=1¦y={n}0+1¦y = {n}0 + 1»\n")).collect();
    let [before, edited, expected] = versions(&places.replace("y = 50 + 1", "y=50+1"));
    let format = &mut |text: &str| match text.contains("y = 50") {
        true => Err(String::new()),
        false => cli("a.py", text),
    };
    let stored = format_edit(Path::new("a.py"), Some(&before), &edited, format);
    assert_eq!(stored.unwrap(), expected);
}

#[test]
fn nothing_changes_when_the_formatter_fails_on_every_later_run() {
    let edited = "a=1\nb=2\n";
    let format =
        &mut |text: &str| if text == edited { cli("a.py", text) } else { Err(String::new()) };
    assert_eq!(format_edit(Path::new("a.py"), Some("a=1\n"), edited, format).unwrap(), edited);
}
