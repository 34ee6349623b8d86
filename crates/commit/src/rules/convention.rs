//! Whether a repository's history plainly follows another convention.

use std::path::Path;

use super::header::Header;
use crate::git::history::{self, Recent};

const SAMPLE: usize = 50;
const MIN_COMMITS: usize = 20;
/// Under one in this many conform.
const RARITY: usize = 5;

pub fn is_another(root: &Path, types: &[String]) -> bool {
    let has_type = |header: Header| types.iter().any(|kind| kind == header.kind);
    let conforming = |subjects: &[String]| {
        subjects.iter().filter(|line| Header::conventional(line).is_ok_and(has_type)).count()
    };
    let subjects = match history::recent(root, SAMPLE) {
        Some(Recent { subjects, .. }) if conforming(&subjects) * RARITY >= SAMPLE => return false,
        Some(Recent { subjects, is_all: true }) => subjects,
        _ => history::subjects(root, SAMPLE),
    };
    subjects.len() >= MIN_COMMITS && conforming(&subjects) * RARITY < subjects.len()
}
