//! `format_edit` with the real formatters.

mod languages;
mod properties;
mod runs;
mod statements;
mod storage;
mod support;
