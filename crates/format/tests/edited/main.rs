//! `format_edit` with the real formatters.

mod excerpts;
mod languages;
mod properties;
mod runs;
mod statements;
mod storage;
mod support;
