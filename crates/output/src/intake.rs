//! What is remembered of the text: all of it while it may pass whole, then what a cut can use.

use crate::cut::Place;
use crate::ends::Ends;
use crate::evidence::{Sieve, data};
use crate::redraw::Redraws;
use crate::{Keep, Options};

#[derive(Debug)]
pub struct Intake {
    /// The end of all the text, overwritten progress included.
    pub end: Place,
    pub ends: Ends,
    pub sieve: Option<Sieve>,
    max_bytes: usize,
    whole: Option<String>,
    redraws: Option<Redraws>,
}

impl Intake {
    pub fn new(options: &Options) -> Self {
        let is_data = options.command.as_deref().is_some_and(data::prints_data);
        Self {
            end: Place::START,
            ends: Ends::new(options.limits.max_bytes),
            sieve: (options.keep == Keep::Evidence && !is_data).then(Sieve::new),
            max_bytes: options.limits.max_bytes,
            whole: Some(String::new()),
            redraws: (options.clean && !is_data && options.keep != Keep::All)
                .then(Redraws::default),
        }
    }

    pub fn push(&mut self, text: &str) {
        self.end = self.end.after(text);
        match &mut self.whole {
            Some(whole) if self.end.offset <= self.max_bytes as u64 => whole.push_str(text),
            _ => self.pass_on(text),
        }
    }

    /// All of the text, if it is within the byte limit.
    pub fn whole(&self) -> Option<&str> {
        self.whole.as_deref()
    }

    /// Brings the ends and the sieve up to date, and returns how much was overwritten.
    pub fn finish(&mut self) -> u64 {
        self.pass_on("");
        let Some(mut redraws) = self.redraws.take() else { return 0 };
        self.pass_on(&redraws.finish());
        redraws.dropped_bytes
    }

    fn pass_on(&mut self, text: &str) {
        if let Some(earlier) = self.whole.take() {
            self.pass_on(&earlier);
        }
        let mut remember = |text: &str| {
            self.ends.push(text);
            if let Some(sieve) = &mut self.sieve {
                sieve.push(text);
            }
        };
        match &mut self.redraws {
            Some(redraws) => redraws.push(text, remember),
            None => remember(text),
        }
    }
}
