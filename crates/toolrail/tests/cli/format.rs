//! `toolrail format`.
