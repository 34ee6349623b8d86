//! What holds for any output, mode and limits.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use toolrail_output::{Cut, Cutter, Keep, Limits, Options, Piece, count_lines};

use crate::support::cut;

const TEXT: &[&str] = &[
    "\n",
    "\n",
    "\r\n",
    " ",
    "    ",
    "step 12 done\n",
    "error: ",
    "FAIL ",
    "a.c:3:1",
    "✗",
    "語",
    "{",
];
const CONTROLS: &[&[u8]] = &[
    b"\x1b[31m",
    b"\x1b]0;t\x07",
    b"\x1b",
    b"\x1b[",
    b"\x1b]",
    b"\0",
    b"\r",
    b"\xff",
    b"\xe8\xaa",
];

/// Runs of `fragments`, a few of them long.
fn runs_of(fragments: Vec<&'static [u8]>) -> impl Strategy<Value = Vec<u8>> {
    let run = (select(fragments), prop_oneof![9 => 1..3_usize, 1 => 1..300_usize]);
    prop::collection::vec(run, 0..150)
        .prop_map(|runs| runs.into_iter().flat_map(|(bytes, times)| bytes.repeat(times)).collect())
}

fn any_text() -> impl Strategy<Value = String> {
    runs_of(TEXT.iter().map(|text| text.as_bytes()).collect())
        .prop_map(|bytes| String::from_utf8(bytes).unwrap())
}

fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    runs_of(TEXT.iter().map(|text| text.as_bytes()).chain(CONTROLS.iter().copied()).collect())
}

fn any_options() -> impl Strategy<Value = Options> {
    let keep = select(&[Keep::Head, Keep::Tail, Keep::Ends, Keep::Evidence][..]);
    let bytes = prop_oneof![1..200_usize, 200..3000_usize, 8000..12_000_usize];
    let lines = prop_oneof![1..30_usize, Just(2000)];
    (keep, bytes, lines, 0..=100_u8).prop_map(|(keep, max_bytes, max_lines, head_percent)| {
        let limits = Limits { max_bytes, max_lines };
        Options { keep, limits, head_percent, clean: true, command: None }
    })
}

/// The pieces tile `output`, and each says truly which of its lines it covers.
fn assert_tiles(cut: &Cut, output: &str) {
    let mut at = 0;
    for piece in &cut.pieces {
        let (len, lines) = match piece {
            Piece::Kept(kept) => (kept.text.len(), (kept.first_line, kept.last_line)),
            Piece::Gap(gap) => (gap.bytes as usize, (gap.first_line, gap.last_line)),
        };
        let (before, text) = (&output[..at], &output[at..at + len]);
        let first = before.matches('\n').count() as u64 + 1;
        assert_eq!(lines, (first, first + count_lines(text) as u64 - 1));
        at += len;
        match piece {
            Piece::Kept(kept) => assert_eq!(kept.text, text),
            Piece::Gap(gap) => {
                assert_eq!(gap.starts_inside, !before.is_empty() && !before.ends_with('\n'));
                assert_eq!(gap.ends_inside, at < output.len() && !text.ends_with('\n'));
            }
        }
    }
    assert_eq!((at, cut.total_lines), (output.len(), count_lines(output) as u64));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_cut_is_never_over_the_cap(output in any_bytes(), options in any_options()) {
        let (cut, text) = cut(options.clone(), &output);
        // Lines too many pass only where a marker would be longer than all of them.
        let is_tiny = !cut.is_cut() && text.len() < 200 && text.len() <= options.limits.max_bytes;
        prop_assert!(options.limits.hold(&text) || is_tiny);
        prop_assert!(!text.contains(['\0', '\x1b']));
    }

    #[test]
    fn lines_are_only_kept_or_left_out_in_order(output in any_text(), options in any_options()) {
        assert_tiles(&cut(options, &output).0, &output);
    }

    #[test]
    fn line_numbers_are_those_of_the_bytes(output in any_bytes(), options in any_options()) {
        let newlines = output.iter().filter(|byte| **byte == b'\n').count() as u64;
        let (cut, _) = cut(options, [&output[..], b"\nend"].concat());
        let last = cut.kept().map(|kept| kept.last_line).chain(cut.gaps().map(|gap| gap.last_line));
        prop_assert_eq!((cut.total_lines, last.max()), (newlines + 2, Some(newlines + 2)));
    }

    #[test]
    fn how_the_stream_is_split_changes_nothing(
        output in any_bytes(),
        options in any_options(),
        size in 1..40_usize,
    ) {
        let mut cutter = Cutter::new(options.clone());
        output.chunks(size).for_each(|chunk| cutter.push(chunk));
        prop_assert_eq!(cutter.finish(), cut(options, &output));
    }
}

#[test]
fn the_pieces_of_a_sieved_stream_tile_it() {
    let block = |n: usize| {
        let name = crate::support::name(n);
        format!(
            "{}\nerror: {name}\n{}",
            "語".repeat(n * 977 % 9000),
            "step done\n".repeat(n * 31 % 4000)
        )
    };
    let output: String = (0..200).map(block).collect();
    let options = Options { keep: Keep::Evidence, ..Options::default() };
    assert_tiles(&cut(options, &output).0, &output);
}
