//! Line endings and byte order marks.

use crate::support::{check, cli, edit};

#[test]
fn r4_a_crlf_file_keeps_its_endings() {
    check("a.ts", "const a = 1;\r\nconst b = «[2]¦[2,3]¦[2, 3]»;\r\n");
}

#[test]
fn r4_lines_written_with_lf_get_the_files_ending() {
    check("a.go", "package a\r\nvar a=1\r\n«¦var b=2\nvar c = 3\n¦var b = 2\r\nvar c = 3\r\n»");
}

#[test]
fn mixed_endings_stay_line_by_line() {
    check("a.py", "a=1\r\nb=2\n«c=3¦if c:d=4¦if c:\r\n    d = 4»\r\ne=5\n«f=6¦f=7¦f = 7»\ng=8\r\n");
}

#[test]
fn a_byte_order_mark_stays() {
    check("a.rs", "\u{feff}«fn f( ){}¦fn g( ){}¦fn g() {}»\nfn h( ){}\n");
    check("a.go", "\u{feff}package a\n\nvar a «= 1¦=2¦= 2»\n");
}

#[test]
fn a_last_line_gets_its_ending_only_if_it_was_edited() {
    check("a.py", "«a=1¦a=2¦a = 2»\r\nb=1");
    check("a.py", "a=1\r\n«b=1¦b=2¦b = 2\r\n»");
    check("a.py", "a=1«¦\nb=2¦\nb = 2\n»");
}

#[test]
fn a_last_line_stays_without_an_ending_if_the_formatter_leaves_it_so() {
    check("a.c", "int  a;«¦\nint b=2;¦\nint b = 2;»");
}

#[test]
fn a_file_with_cr_endings_stays_as_written() {
    check("a.py", "a=1\rb=«1¦2¦2»\r");
}

#[test]
fn a_clean_crlf_file_ends_as_the_cli_leaves_it() {
    let edited = "a = 1\r\nb=2\nc = 3\r\n";
    assert_eq!(edit("a.py", "a = 1\r\nc = 3\r\n", edited).0, cli("a.py", edited).unwrap());
}
