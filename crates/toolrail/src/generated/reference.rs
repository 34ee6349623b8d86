//! The settings reference, as Markdown made from the JSON Schema.

use serde_json::Value;

/// A section for each block: its description and a table of its keys.
pub fn tables(schema: &Value) -> String {
    let mut page = String::new();
    for (name, block) in properties(schema) {
        page += &format!("\n## `{name}`\n\n{}\n\n", description(block));
        page += "| Key | Type | Default | Meaning |\n|---|---|---|---|\n";
        rows(&mut page, "", block, &Value::Null);
    }
    page
}

fn rows(page: &mut String, prefix: &str, object: &Value, defaults: &Value) {
    for (name, field) in properties(object) {
        let key = format!("{prefix}{name}");
        let default = defaults.get(name).unwrap_or(&field["default"]);
        let shown = match default {
            Value::Null | Value::Object(_) => String::new(),
            default => format!("`{default}`"),
        };
        let meaning = description(field).replace('|', "\\|");
        *page += &format!("| `{key}` | {} | {shown} | {meaning} |\n", type_name(field));
        for form in forms(field) {
            rows(page, &format!("{key}."), form, default);
            for entry in forms(&form["additionalProperties"]) {
                rows(page, &format!("{key}.NAME."), entry, &Value::Null);
            }
        }
    }
}

fn properties(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object["properties"].as_object().into_iter().flatten()
}

/// The alternatives that a schema allows, or the schema itself.
fn forms(schema: &Value) -> Vec<&Value> {
    match schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        Some(alternatives) => alternatives.iter().flat_map(forms).collect(),
        None => vec![schema],
    }
}

fn type_name(schema: &Value) -> String {
    let names = forms(schema).into_iter().flat_map(|form| {
        let literals = form.get("const").or(form.get("enum"));
        let listed = literals.unwrap_or(&form["type"]);
        let items = listed.as_array().cloned().unwrap_or_else(|| vec![listed.clone()]);
        items.into_iter().filter(|item| !item.is_null() && item != "null").map(move |item| {
            if literals.is_some() {
                format!("`{item}`")
            } else {
                item.as_str().unwrap_or_default().to_owned()
            }
        })
    });
    names.collect::<Vec<_>>().join(", ")
}

fn description(schema: &Value) -> String {
    schema["description"]
        .as_str()
        .unwrap_or_default()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}
