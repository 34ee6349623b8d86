//! `head`, `tail`, `ends` and `all`, and the markers.

use toolrail_output::{Cutter, Keep, Options, count_lines, format_size};

use crate::support::{cut, numbered, shell};

#[test]
fn s8_sw16_sizes_are_base_1024_and_roll_over() {
    let sizes = [0, 812, 1023, 1024, 30 * 1024, 188_109, 1_048_550, 1_887_437, 1 << 30];
    let spelled = ["0 B", "812 B", "1023 B", "1 KB", "30 KB", "183.7 KB", "1 MB", "1.8 MB", "1 GB"];
    assert_eq!(sizes.map(format_size), spelled);
}

#[test]
fn s9_l10_output_exactly_at_the_limits_passes_untouched() {
    let output = numbered("line #", 1000..=1099);
    for keep in [Keep::Head, Keep::Tail, Keep::Ends, Keep::Evidence] {
        let (whole, text) = cut(shell(keep, 1000, 100), &output);
        assert_eq!((whole.is_cut(), whole.total_lines, &text), (false, 100, &output));
        assert!(cut(shell(keep, 999, 100), &output).0.is_cut());
        assert!(cut(shell(keep, 1000, 99), &output).0.is_cut());
    }
}

#[test]
fn l11_head_and_tail_keep_whole_lines() {
    let output = numbered("line #", 1000..=1999);
    let head = "line 1000\nline 1001\n[… 998 lines (9.7 KB) not shown]\n";
    assert_eq!(cut(shell(Keep::Head, 64, 100), &output).1, head);
    let tail = "[… 998 lines (9.7 KB) not shown]\nline 1998\nline 1999\n";
    assert_eq!(cut(shell(Keep::Tail, 64, 100), &output).1, tail);
}

#[test]
fn s10_s12_ends_share_the_room_and_count_the_gap() {
    let output = numbered("line #", 1000..=9999);
    let shown = |head_percent| {
        let (cut, _) = cut(Options { head_percent, ..shell(Keep::Ends, 50_000, 101) }, &output);
        cut.kept().map(|kept| (kept.first_line, kept.last_line)).collect::<Vec<_>>()
    };
    assert_eq!(shown(20), [(1, 20), (8921, 9000)]);
    assert_eq!(shown(0), [(8901, 9000)]);
    assert_eq!(shown(100), [(1, 100)]);
    let (_, text) = cut(shell(Keep::Ends, 50_000, 101), &output);
    assert!(text.contains("line 1019\n[… 8900 lines (86.9 KB) not shown]\nline 9920\n"), "{text}");
}

#[test]
fn s11_sw3_lw3_one_long_line_shows_both_ends_and_says_where_it_was_cut() {
    let (cut, text) = cut(shell(Keep::Ends, 1000, 100), format!("<{}>\n", "語".repeat(33_333)));
    let lines: Vec<_> = text.lines().collect();
    assert!(lines[0].starts_with("<語") && lines[2].ends_with("語>"), "{text}");
    assert_eq!((lines[1], cut.total_lines), ("[… 96.7 KB of line 1 not shown]", 1));
}

#[test]
fn sw3_one_missing_line_is_singular() {
    let output = format!("{}{}\n", numbered("line #", 1..=8), "x".repeat(70));
    assert!(cut(shell(Keep::Head, 120, 9), output).1.ends_with("8\n[… 1 line (71 B) not shown]\n"));
}

#[test]
fn sw4_lw2_a_long_line_between_short_ones_fills_the_room() {
    let output = format!("first\n<{}>\nlast\n", "x".repeat(100_000));
    for keep in [Keep::Head, Keep::Tail, Keep::Ends, Keep::Evidence] {
        let (_, text) = cut(shell(keep, 20_000, 100), &output);
        assert_eq!(text.starts_with("first\n<xx"), keep != Keep::Tail, "{keep}");
        assert_eq!(text.ends_with("xx>\nlast\n"), keep != Keep::Head, "{keep}");
        assert!(text.len() > 19_900 && text.contains("line 2"), "{keep}");
    }
}

#[test]
fn sw8_lw12_a_cut_never_enlarges_the_output() {
    let output = "y\n".repeat(2001);
    let (_, text) = cut(shell(Keep::Ends, 50_000, 2000), &output);
    assert!(text.len() < output.len() && count_lines(&text) <= 2000);
    let (whole, text) = cut(shell(Keep::Ends, 50_000, 2), "a\nb\nc\n");
    assert_eq!((whole.is_cut(), text.as_str()), (false, "a\nb\nc\n"));
}

#[test]
fn lw12_the_cap_holds_for_the_callers_own_wording() {
    let options = shell(Keep::Ends, 500, 20);
    let framed = |output: &str| {
        let mut cutter = Cutter::new(options.clone());
        cutter.push(output.as_bytes());
        let body = |cut: &toolrail_output::Cut| cut.render_with(|gap| format!("<{}>", gap.lines));
        cutter.finish_with(|cut| format!("Exit code 1\n{}\n{}", body(cut), "-".repeat(200))).1
    };
    let text = framed(&numbered("line #", 1..=1000));
    assert!(options.limits.hold(&text) && text.contains("line 3\n<984>\nline 988\n"), "{text}");
    let at_the_limit = numbered("line #", 1..=20);
    assert!(framed(&at_the_limit).contains(&at_the_limit));
}

#[test]
fn a_line_limit_too_small_for_the_frame_does_not_let_everything_through() {
    let mut cutter = Cutter::new(shell(Keep::Ends, 50_000, 1));
    cutter.push(numbered("line #", 1000..=1999).as_bytes());
    let (_, text) = cutter.finish_with(|cut| format!("Exit code 0\n{}", cut.render()));
    assert_eq!(text, "Exit code 0\n[… 1000 lines (9.8 KB) not shown]\n");
}

#[test]
fn lw20_all_is_exempt() {
    let output = numbered("line #", 1..=10_000);
    assert_eq!(cut(shell(Keep::All, 10, 1), &output).1, output);
}

#[test]
fn a_mode_is_read_and_written_by_its_name() {
    assert_eq!("evidence".parse::<Keep>().unwrap().to_string(), "evidence");
    assert!("middle".parse::<Keep>().unwrap_err().to_string().contains("`head`, `tail`"));
}
