//! Matching the tokens of the edited text with those of the formatted text, and finding the line
//! breaks at which one can be continued with the other.

use std::ops::Range;

use super::source::Source;
use super::tokens::Kind;

/// A line break of the edited text, and the same place in the formatted text.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// The edited row below the break.
    pub row: usize,
    /// The formatted token after it.
    pub token: usize,
    /// Whether the formatter joined the lines here.
    pub joined: bool,
}

/// The edited and the formatted text side by side.
#[derive(Debug)]
pub struct Alignment<'a> {
    pub edited: Source<'a>,
    pub formatted: Source<'a>,
    /// For each edited token, the formatted one.
    pub forward: Vec<Option<usize>>,
    /// For each formatted token, the edited one.
    pub backward: Vec<Option<usize>>,
    /// In order, from the start of both texts to their end. A piece lies between two of them.
    pub cuts: Vec<Cut>,
}

impl<'a> Alignment<'a> {
    pub fn new(edited: Source<'a>, formatted: Source<'a>) -> Self {
        let mut forward = match_tokens(&edited, &formatted);
        match_closers(&edited, &formatted, &mut forward);
        let mut backward = vec![None; formatted.tokens.len()];
        for (token, twin) in forward.iter().enumerate() {
            if let Some(twin) = *twin {
                backward[twin] = Some(token);
            }
        }
        let mut alignment = Self { edited, formatted, forward, backward, cuts: Vec::new() };
        alignment.cuts = alignment.find_cuts();
        alignment
    }

    /// The edited rows and the formatted tokens of a run of pieces.
    pub fn extent(&self, pieces: Range<usize>) -> (Range<usize>, Range<usize>) {
        let (start, end) = (self.cuts[pieces.start], self.cuts[pieces.end]);
        (start.row..end.row, start.token..end.token)
    }

    /// The piece that holds an edited row.
    pub fn piece_of_row(&self, row: usize) -> usize {
        self.cuts.partition_point(|cut| cut.row <= row) - 1
    }

    /// The piece that holds a formatted token.
    pub fn piece_of_token(&self, token: usize) -> usize {
        self.cuts.partition_point(|cut| cut.token <= token) - 1
    }

    /// The formatted twin of the first token in an edited row that has one.
    pub fn formatted_start(&self, row: usize) -> Option<usize> {
        self.edited.rows[row].tokens.clone().find_map(|token| self.forward[token])
    }

    /// The edited twin of the first token in a formatted row that has one.
    pub fn edited_start(&self, row: usize) -> Option<usize> {
        self.formatted.rows[row].tokens.clone().find_map(|token| self.backward[token])
    }

    /// The edited row that starts as a formatted row does.
    pub fn edited_row(&self, row: usize) -> Option<usize> {
        let token = self.formatted.first(row);
        let cut = self.cuts[self.piece_of_token(token)];
        (cut.token == token && !cut.joined).then_some(cut.row)
    }

    fn find_cuts(&self) -> Vec<Cut> {
        let (edited, formatted) = (&self.edited, &self.formatted);
        let mut cuts = vec![Cut { row: 0, token: 0, joined: false }];
        // The formatted tokens from `free` on lie after every twin of the rows above.
        let mut free = 0;
        let mut twins = self.forward.iter().flatten().copied().peekable();
        for row in 0..edited.rows.len() {
            let next = twins.peek().copied().unwrap_or(formatted.tokens.len());
            if row > 0
                && let Some(cut) = self.cut_above(row, free..next)
            {
                cuts.push(cut);
                free = cut.token;
            }
            for twin in edited.rows[row].tokens.clone().filter_map(|token| self.forward[token]) {
                free = twin + 1;
                twins.next();
            }
        }
        cuts.push(Cut { row: edited.rows.len(), token: formatted.tokens.len(), joined: false });
        cuts
    }

    /// `added` are the formatted tokens between the twins on either side of the break.
    fn cut_above(&self, row: usize, added: Range<usize>) -> Option<Cut> {
        let (edited, formatted) = (&self.edited, &self.formatted);
        let first = edited.first(row);
        if edited.word(first) == "," || edited.word(first - 1) == "\\" {
            return None;
        }
        let row_start =
            self.formatted_start(row).map(|twin| formatted.first(formatted.row_of[twin]));
        let own_start = row_start.filter(|&start| start >= added.start);
        let mut token = own_start.unwrap_or(added.end);
        while token > added.start && formatted.tokens[token - 1].kind == Kind::Open {
            token -= 1;
        }
        let breaks = |token: usize| {
            formatted.starts_row(token) && (token == 0 || formatted.word(token - 1) != "\\")
        };
        match [own_start.and(Some(token)), own_start].into_iter().flatten().find(|&at| breaks(at)) {
            Some(token) => Some(Cut { row, token, joined: false }),
            None => edited.is_statement_boundary(row).then_some(Cut { row, token, joined: true }),
        }
    }
}

/// Matches everything but separators and the closing brackets of pairs.
fn match_tokens(edited: &Source, formatted: &Source) -> Vec<Option<usize>> {
    let compared = |source: &Source| -> Vec<usize> {
        let counts = |&token: &usize| match source.tokens[token].kind {
            Kind::Separator => false,
            Kind::Close => source.partner[token].is_none(),
            _ => true,
        };
        (0..source.tokens.len()).filter(counts).collect()
    };
    let (ours, theirs) = (compared(edited), compared(formatted));
    // A string that holds a bracket must not pass for one.
    let key = |source: &Source, token: usize| {
        (source.tokens[token].key, source.tokens[token].kind == Kind::Open)
    };
    let hunks = toolrail_diff::item_hunks(
        ours.iter().map(|&token| key(edited, token)),
        theirs.iter().map(|&token| key(formatted, token)),
    );

    let mut forward = vec![None; edited.tokens.len()];
    let mut pair = |ours: &[usize], theirs: &[usize]| {
        for (&token, &twin) in ours.iter().zip(theirs) {
            forward[token] = Some(twin);
        }
    };
    let (mut our_rest, mut their_rest) = (0, 0);
    for hunk in hunks {
        pair(&ours[our_rest..hunk.before.start], &theirs[their_rest..]);
        (our_rest, their_rest) = (hunk.before.end, hunk.after.end);
        // Tokens that were only spelled anew, such as numbers.
        let (old, new) = (&ours[hunk.before], &theirs[hunk.after]);
        let kinds = old.iter().map(|&token| edited.tokens[token].kind);
        if kinds.eq(new.iter().map(|&token| formatted.tokens[token].kind)) {
            pair(old, new);
        }
    }
    pair(&ours[our_rest..], &theirs[their_rest..]);
    forward
}

/// Closing brackets all look alike, so each follows its opening one. A pair that would then be out
/// of order is not the same pair.
fn match_closers(edited: &Source, formatted: &Source, forward: &mut [Option<usize>]) {
    let mut next_twin = vec![usize::MAX; forward.len() + 1];
    for token in (0..forward.len()).rev() {
        next_twin[token] = forward[token].unwrap_or(next_twin[token + 1]);
    }
    let mut free = 0;
    for token in 0..forward.len() {
        if let Some(open) = edited.partner[token].filter(|&open| open < token) {
            let twin = forward[open].and_then(|open| formatted.partner[open]);
            forward[token] = twin.filter(|twin| (free..next_twin[token]).contains(twin));
            if forward[token].is_none() {
                forward[open] = None;
            }
        }
        free = forward[token].map_or(free, |twin| twin + 1);
    }
}
