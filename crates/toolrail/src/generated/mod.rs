//! Files made from the Rust types. These tests fail when one is stale;
//! `UPDATE_GENERATED=1 cargo test generated` rewrites them.

mod reference;
mod typescript;

use std::fs;
use std::path::{Path, PathBuf};

use schemars::generate::SchemaSettings;
use serde_json::Value;

pub use self::typescript::TypeScript;
use crate::settings::Settings;

const TABLES_FOLLOW: &str = "<!-- The rest of this page is generated from the Rust types. -->\n";

fn in_repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(in_repository(name)).unwrap_or_default().replace("\r\n", "\n")
}

fn assert_current(name: &str, expected: &str) {
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(in_repository(name), expected).unwrap();
    }
    assert!(
        read(name) == expected,
        "{name} is stale: run `UPDATE_GENERATED=1 cargo test generated`"
    );
}

fn schema() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<Settings>();
    // Every block may be left out.
    schema.remove("required");
    schema.into()
}

#[test]
fn protocol_types() {
    assert_current("extension/protocol.ts", &TypeScript::of_protocol());
}

#[test]
fn settings_schema() {
    assert_current("settings.schema.json", &format!("{:#}\n", schema()));
}

#[test]
fn settings_reference() {
    let page = read("docs/settings.md");
    let (written, _) = page.split_once(TABLES_FOLLOW).expect("the marker");
    assert_current(
        "docs/settings.md",
        &[written, TABLES_FOLLOW, &reference::tables(&schema())].concat(),
    );
}
