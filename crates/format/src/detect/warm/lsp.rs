//! A formatter as a language server, with its command line for what the protocol cannot say.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use toolrail_rpc::{Connection, Error};
use url::Url;

use super::Answer;
use crate::detect::run::Job;

/// How far a server has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Started,
    /// The command line has accepted the config. With a broken one, the server would use defaults.
    Checked,
    Initialized,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TextEdit {
    range: Range,
    new_text: String,
}

#[derive(Deserialize)]
struct Range {
    start: Position,
    end: Position,
}

/// `character` counts UTF-16 units.
#[derive(Clone, Copy, Deserialize)]
struct Position {
    line: usize,
    character: usize,
}

pub(super) fn format(server: &Connection, stage: &mut Stage, job: Job) -> Result<Answer, Error> {
    if *stage == Stage::Started {
        let result = job.spawn();
        if result.is_ok() {
            *stage = Stage::Checked;
        }
        return Ok(Answer::Done(result));
    }
    if *stage == Stage::Checked {
        let folders = [json!({ "uri": uri(&job.formatter.folder), "name": "project" })];
        let params = json!({ "processId": null, "capabilities": {}, "workspaceFolders": folders });
        server.request::<Value>("initialize", params, job.limit)?;
        server.notify("initialized", json!({}))?;
        *stage = Stage::Initialized;
    }
    // No edits can mean a clean text, an ignored file or a syntax error. With blank lines added,
    // only the clean text gets edits.
    let formatted = match edited(server, job.text, job)? {
        None => edited(server, &format!("{}\n\n", job.text), job)?.filter(|text| text == job.text),
        formatted => formatted,
    };
    Ok(Answer::Done(formatted.map_or_else(|| job.spawn(), Ok)))
}

/// `text` with the server's edits, if it has any.
fn edited(server: &Connection, text: &str, job: Job) -> Result<Option<String>, Error> {
    let uri = uri(job.file);
    let document = json!({ "uri": uri, "languageId": "", "version": 1, "text": text });
    server.notify("textDocument/didOpen", json!({ "textDocument": document }))?;
    let options = json!({ "tabSize": 2, "insertSpaces": true });
    let params = json!({ "textDocument": { "uri": uri }, "options": options });
    let edits = match server.request("textDocument/formatting", params, job.limit) {
        Err(Error::Remote(_)) => None,
        reply => reply?,
    };
    server.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }))?;
    Ok(edits.and_then(|edits| apply(text, edits)))
}

fn uri(path: &Path) -> String {
    Url::from_file_path(path).map(String::from).unwrap_or_default()
}

/// `None` if the edits do not fit the text.
fn apply(text: &str, mut edits: Vec<TextEdit>) -> Option<String> {
    let bytes = text.as_bytes();
    let ends_line = |at: &usize| {
        bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
    };
    let line_starts: Vec<_> =
        [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect();
    let offset = |position: Position| {
        let mut at = *line_starts.get(position.line)?;
        let mut units = 0;
        while units < position.character {
            let character = text[at..].chars().next()?;
            at += character.len_utf8();
            units += character.len_utf16();
        }
        Some(at)
    };
    edits.sort_by_key(|edit| (edit.range.start.line, edit.range.start.character));
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        result += text.get(copied..offset(edit.range.start)?)?;
        result += &edit.new_text;
        copied = offset(edit.range.end)?;
    }
    Some(result + &text[copied..])
}
