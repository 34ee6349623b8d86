//! `toolrail cut`.
