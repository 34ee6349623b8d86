//! The result of any tool but a shell: one cut across all of its text blocks.

use std::fs::File;

use toolrail_output::{Cut, Cutter, FullCopy, Limits, Options, Piece};

use super::Results;
use super::footer::{self, Whole};
use crate::protocol::results::{Extent, HostCut, Rewrite, Text, ToolResult};

pub fn rewrite(results: &Results, result: &ToolResult, options: Options) -> Option<Rewrite> {
    let limits = options.limits;
    if matches!(&result.text, Text::Inline(text) if limits.hold(text)) {
        return None;
    }
    let (cutter, unread) = feed(results, result, options)?;
    let bash_bytes = results.output.options_for("bash").limits.max_bytes;
    let frame = Frame { result, unread, limits, bash_bytes };
    let footer_counts = result.page.as_ref().is_none_or(|page| page.has_room_for_footer(limits));
    let (cut, _) = cutter.finish_with(|cut| {
        if !footer_counts {
            return cut.kept().map(|kept| kept.text.as_str()).collect();
        }
        let texts = frame.texts(cut).into_iter().filter(|text| !text.is_empty());
        texts.collect::<Vec<_>>().join("\n")
    });
    results.tell_if_unsaved(&cut);
    let whole = frame.whole(&cut);
    let extent =
        Extent { total_lines: whole.lines, total_bytes: whole.bytes, ..Extent::of(&cut, limits) };
    cut.is_cut().then(|| Rewrite {
        texts: frame.texts(&cut),
        extent: Some(extent),
        formatter: None,
    })
}

/// A cutter with as much of the result as can be had, and the tool's own cut if that is not all.
fn feed<'a>(
    results: &Results,
    result: &'a ToolResult,
    options: Options,
) -> Option<(Cutter, Option<&'a HostCut>)> {
    // A tool's copy says nothing of where its blocks begin.
    let host_cut = result.host_cut.as_ref().filter(|_| result.block_starts.is_empty());
    if let Some(cutter) = host_cut.and_then(|host_cut| host_cut.reread(&options)) {
        return Some((cutter, None));
    }
    let mut cutter = match result.page {
        Some(_) => Cutter::new(options),
        None => Cutter::saving(options, &results.store),
    };
    match &result.text {
        Text::Inline(text) => cutter.push(text.as_bytes()),
        Text::File(path) => File::open(path).and_then(|file| cutter.read_from(file)).ok()?,
    }
    Some((cutter, result.host_cut.as_ref()))
}

/// What goes around the kept text.
struct Frame<'a> {
    result: &'a ToolResult,
    /// The tool's own cut, if the cutter got only what it left.
    unread: Option<&'a HostCut>,
    limits: Limits,
    bash_bytes: usize,
}

impl Frame<'_> {
    /// The text of each block. The last one ends with the tool's notice and the footer.
    fn texts(&self, cut: &Cut) -> Vec<String> {
        let whole = self.whole(cut);
        let mut texts = self.blocks(cut, whole.lines_before);
        let Some(last) = texts.last_mut() else { return texts };
        let notice = self.result.notice.as_deref().filter(|notice| !last.ends_with(notice));
        let footer = cut
            .is_cut()
            .then(|| footer::line(cut, self.limits, &whole, &self.recovery(cut, &whole)));
        *last = footer::paragraphs(&[last, notice.unwrap_or(""), &footer.unwrap_or_default()]);
        texts
    }

    /// Gives each kept line and each marker back to the block that it came from.
    fn blocks(&self, cut: &Cut, lines_before: u64) -> Vec<String> {
        let starts = &self.result.block_starts;
        let block_of = |line: u64| starts.partition_point(|start| *start <= line);
        let mut blocks = vec![String::new(); starts.len() + 1];
        for piece in &cut.pieces {
            match piece {
                Piece::Kept(kept) => {
                    for (line, text) in (kept.first_line..).zip(kept.text.split_inclusive('\n')) {
                        blocks[block_of(line)].push_str(text);
                    }
                }
                Piece::Gap(gap) => {
                    let marker = footer::marker(cut, gap, lines_before);
                    let block = &mut blocks[block_of(gap.first_line)];
                    if !marker.is_empty() {
                        block.extend([if gap.starts_inside { "\n" } else { "" }, &marker, "\n"]);
                    }
                }
            }
        }
        blocks.iter().map(|block| footer::without_final_newline(block).to_owned()).collect()
    }

    fn whole(&self, cut: &Cut) -> Whole {
        match (&self.result.page, self.unread) {
            (Some(page), _) => page.whole(cut),
            (None, Some(host_cut)) => Whole {
                lines_before: 0,
                lines: cut.total_lines + host_cut.omitted_lines,
                bytes: cut.total_bytes + host_cut.omitted_bytes,
            },
            (None, None) => Whole::of(cut),
        }
    }

    fn recovery(&self, cut: &Cut, whole: &Whole) -> String {
        match (&self.result.page, self.unread, &cut.full_copy) {
            (Some(page), ..) => page.recovery(cut, whole, self.bash_bytes),
            (None, Some(HostCut { full_copy: Some(full), .. }), ours) => {
                let numbered = ours.path().map(|path| {
                    format!("Lines are those of {} (the result as returned). ", path.display())
                });
                format!("{}Full output: {}", numbered.unwrap_or_default(), full.display())
            }
            (None, Some(_), FullCopy::Saved(path)) => {
                format!("The tool had left out more; what it returned is in {}", path.display())
            }
            (None, _, full_copy) => full_copy.pointer().trim_start().to_owned(),
        }
    }
}
