//! What shell output loses, and what it keeps.

use toolrail_output::{Keep, Options};

use crate::support::{cut, numbered, shell};

fn cleaned(output: impl AsRef<[u8]>) -> String {
    cut(shell(Keep::Ends, 50_000, 2000), output).1
}

#[test]
fn s13_escape_sequences_go_and_nothing_else_changes() {
    let link = "\x1b]8;;file:///a\x1b\\a.rs\x1b]8;;\x07";
    assert_eq!(cleaned(format!("\x1b[1;31mred\x1b(B\x1b[m {link}\x1bM")), "red a.rs");
    let plain = "\u{feff}tab\t 50%\r100%\r\n\n  語 ";
    assert_eq!(cleaned(plain), plain);
    assert_eq!(cleaned(b"a\xffb\xe8\xaa"), "a\u{fffd}b\u{fffd}");
}

#[test]
fn a_broken_sequence_swallows_no_text() {
    assert_eq!(
        cleaned("\x1b]0;title\nerror: kept\n\x1b[1\nend\x1b"),
        "]0;title\nerror: kept\n[1\nend"
    );
}

#[test]
fn sw5_colour_is_removed_before_the_output_is_measured() {
    let (whole, text) = cut(shell(Keep::Ends, 1000, 100), "\x1b[32mline 1234\x1b[0m\n".repeat(100));
    assert_eq!((whole.is_cut(), text), (false, "line 1234\n".repeat(100)));
}

#[test]
fn other_tools_output_is_not_cleaned() {
    assert_eq!(cut(Options::default(), "\x1b[1ma\0b").1, "\x1b[1ma\0b");
}

#[test]
fn sw6_only_the_last_redraw_is_kept_and_that_is_said() {
    let bar: String = (0..10_000).map(|done| format!("\r{done} of 10000 files")).collect();
    let text = cleaned(format!("start\r\n{bar}\r\nend\n"));
    assert_eq!(
        text,
        "start\r\n9999 of 10000 files\r\nend\n[… 194.2 KB of overwritten text not shown]\n"
    );
}

#[test]
fn sw6_r14_repeats_are_never_folded() {
    let text = cleaned("same  row\n".repeat(9000));
    assert_eq!(text.lines().filter(|line| *line == "same  row").count(), 1999);
}

#[test]
fn sw7_removed_nuls_are_counted() {
    assert_eq!(cleaned("a\0b\n"), "ab\n[… 1 NUL byte not shown]\n");
    let text = cleaned(numbered("file-#\0", 1..=9000));
    assert!(text.ends_with("file-9000\n[… 9000 NUL bytes not shown]\n"), "{text}");
}
