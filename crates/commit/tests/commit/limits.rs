//! Input that is too large, too deep, endless or nonsense.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use toolrail_commit::MAX_COMMAND_BYTES;
use toolrail_process::Cancel;

use crate::support::Repo;

const PIECES: &str = "git commit -m ¦git commit -F ¦git ¦-¦--¦x¦fix: ¦é¦😀¦\u{0}¦\u{1}¦ ¦ ¦\n¦\r¦\t¦;¦;;¦&&¦||¦|¦&¦!¦'¦\"¦`¦\\¦$¦$'¦\
    $(¦$((¦${¦$x¦$1¦\"$@\"¦(¦)¦))¦{ ¦ }¦}¦[¦]¦[[ ¦ ]]¦<¦>¦>>¦<<E¦<<-'E'¦\nE\n¦<<<¦<(¦2>&1¦#¦=¦x=¦x+=(¦:-¦%¦/¦^¦*¦~¦0¦if ¦; then ¦\
    ; else ¦; fi¦for x in ¦while ¦; do ¦; done¦case x in ¦esac¦f() ¦f ¦eval ¦bash -c ¦echo -e ¦printf ¦%s¦cat ¦read ¦local ¦shift¦\
    break¦return¦cd ¦xargs -I¦env ¦set ¦unset ¦tee ";

fn soup() -> impl Strategy<Value = String> {
    let piece = prop::sample::select(PIECES.split('¦').collect::<Vec<_>>());
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

/// Well-formed scripts around the soup, so that it gets past the parser.
fn script() -> impl Strategy<Value = String> {
    let quoted = || soup().prop_map(|text| format!("'{}'", text.replace('\'', "")));
    let starts = [
        "git commit -m",
        "git commit",
        "x=$x",
        "echo -e",
        "printf",
        "read",
        "f",
        "eval",
        "set --",
        "test",
        "xargs",
        "env",
        "bash",
        "cd",
    ];
    let simple = (
        prop::sample::select(starts.to_vec()),
        prop::collection::vec(prop_oneof![quoted(), quoted(), soup()], 0..3),
    )
        .prop_map(|(start, words)| format!("{start} {}", words.join(" ")));
    let frames = [
        "A; B",
        "A && B",
        "A | B",
        "x=$(A); B \"$x\"",
        "while A; do B; done",
        "f() { A; }; B",
        "if A; then B; fi",
    ];
    simple.prop_recursive(3, 8, 2, move |inner| {
        (prop::sample::select(frames.to_vec()), inner.clone(), inner)
            .prop_map(|(frame, one, other)| frame.replace('A', &one).replace('B', &other))
    })
}

#[test]
fn any_text_gets_a_verdict_with_a_short_hint() {
    let repo = Repo::new().set(json!({ "mode": "always" }));
    let judge = repo.judge();
    let config = Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    };
    proptest!(config, |(text in prop_oneof![soup(), script()])| {
        let objection = judge.judge_command(&format!("{text}\ngit commit -m \"$x\""), &text, &Cancel::default());
        prop_assert!(objection.is_none_or(|objection| objection.hint.len() < 4096));
    });
}

#[test]
fn a_command_past_the_size_limit_is_allowed_unread() {
    let repo = Repo::new();
    let padded = |length: usize| format!("git commit -m x #{}", "y".repeat(length - 17));
    repo.blocks(&padded(MAX_COMMAND_BYTES), "x");
    repo.allows(&[&padded(MAX_COMMAND_BYTES + 1)]);
    assert!(matches!(&repo.notices()[..], [only] if only.contains("1 MB")));
}

#[test]
fn a_command_past_the_token_limit_is_allowed_unread() {
    let repo = Repo::new();
    repo.allows(&[&format!("git commit -m x; {}", "a;".repeat(50_000))]);
    assert!(matches!(&repo.notices()[..], [only] if only.contains("100000 tokens")));
}

#[test]
fn a_command_past_the_nesting_limit_is_allowed_unread() {
    for (open, close) in [("( ", " )"), ("{ ", "; }"), ("if a; then ", "; fi"), ("x=$(", ")")] {
        let repo = Repo::new();
        let nested =
            |depth: usize| format!("{}git commit -m x{}", open.repeat(depth), close.repeat(depth));
        repo.blocks(&nested(32), "x");
        repo.allows(&[&nested(33), &nested(5000)]);
        assert!(matches!(&repo.notices()[..], [only] if only.contains("32 levels")));
    }
}

#[test]
fn endless_work_is_given_up_and_earlier_commits_still_count() {
    let repo = Repo::new();
    let deep = format!("{}eval \"$e\"{}", "x=$(".repeat(30), ")".repeat(30));
    for endless in [
        "f() { f | f; }; f",
        "while :; do x=a$x$x; done",
        "x=a; while :; do x=\"$x $x\"; set -- $x; done",
        "e='eval \"$e\"'; eval \"$e\"",
        &format!("e='{deep}'; eval \"$e\""),
        "echo a >m; while :; do cat m m >>m; done",
    ] {
        repo.blocks(&format!("git commit -m x; {endless}"), "x");
    }
    assert!(matches!(&repo.notices()[..], [only] if only.contains("too involved")));
}

#[test]
fn long_flat_commands_are_read_to_the_end() {
    let repo = Repo::new();
    repo.reads(&[
        &format!("{}git commit -m '§'", "git add a && ".repeat(2000)),
        &format!("{}git commit -m '§'", "cat >f <<EOF\n$(date) \"\nEOF\n".repeat(500)),
        &format!("git commit -m \"$(cat <<EOF\n§\n{}EOF)\" | cat", "a (\n".repeat(1000)),
        &format!("git commit -F - <<EOF\n§\n{}EOF", "a line of the body\n".repeat(40_000)),
    ]);
}
