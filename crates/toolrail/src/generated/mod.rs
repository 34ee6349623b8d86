//! Files made from the Rust types. These tests fail when one is stale;
//! `UPDATE_GENERATED=1 cargo test generated` rewrites them.

mod typescript;

use std::fs;
use std::path::Path;

pub use self::typescript::TypeScript;

fn assert_current(name: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, expected).unwrap();
    }
    let found = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    assert!(found == expected, "{name} is stale: run `UPDATE_GENERATED=1 cargo test generated`");
}

#[test]
fn protocol_types() {
    assert_current("extension/protocol.ts", &TypeScript::of_protocol());
}
