//! `toolrail check`.
