//! The cutter through its public interface.

mod cleaning;
mod copies;
mod data;
mod ends;
mod evidence;
mod properties;
mod support;
