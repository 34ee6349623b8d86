//! `toolrail run`.
