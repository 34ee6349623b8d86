//! `toolrail lint-commit`.
