//! Whatever the bytes, the mode and the chunks, the cutter keeps to its cap.
#![no_main]

use toolrail_output::{Cutter, Keep, Limits, Options};

const MODES: [Keep; 4] = [Keep::Head, Keep::Tail, Keep::Ends, Keep::Evidence];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[flags, bytes, lines, chunk, ref output @ ..] = input else { return };
    let limits =
        Limits { max_bytes: 1 + 8 * usize::from(bytes), max_lines: 1 + usize::from(lines) };
    let clean = flags & 4 != 0;
    let mut cutter = Cutter::new(Options {
        keep: MODES[usize::from(flags % 4)],
        limits,
        clean,
        ..Options::default()
    });
    // Repeating reaches sizes that the fuzzer's own inputs do not.
    for _ in 0..=flags >> 4 {
        output.chunks(1 + usize::from(chunk).pow(2)).for_each(|chunk| cutter.push(chunk));
    }
    cutter.set_exit_code(Some(i32::from(flags & 8)));
    let (cut, text) = cutter.finish();
    // A few lines too many pass if a marker would be longer.
    let is_spared = !cut.is_cut() && text.len() <= limits.max_bytes;
    assert!(limits.hold(&text) || is_spared, "{limits:?}: {text:?}");
    assert!(!(clean && text.contains('\0')));
});
