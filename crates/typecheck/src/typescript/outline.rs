//! Outlines a TypeScript file. A file that cannot be taken apart becomes one declaration.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;
use regex::Regex;

use super::declarations;
use crate::impact::{Item, Name, Need, Outline, hash};

/// The parser recurses, so these keep it within its stack.
const MAX_PARSED_BYTES: usize = 2 << 20;
const MAX_NESTING: usize = 2000;

static SPECIFIER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:from|import|require|path=)[ \t\r\n(]*["'`]([^"'`\n]+)["'`]"#));
static MODULE_SYNTAX: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^(?:import|export)[ {*]|require\(|exports[. ]"));
pub static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"<reference +(?:path *= *["']([^"']+))?[^>]*>|@jsx[A-Za-z]* +[^ \r\n]+"#)
});

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

pub fn outline(file: &Path, text: &str) -> Outline {
    match SourceType::from_path(file) {
        Ok(kind) if kind.is_typescript() => parsed(kind, text).unwrap_or_else(|| opaque(text)),
        // JavaScript takes its types from comments and assignments anywhere.
        Ok(_) => opaque(text),
        Err(_) => {
            let item = Item { exports: vec![Name::ANY], written: hash(text), ..Item::default() };
            Outline { items: vec![item], is_module: Some(true), ..Outline::default() }
        }
    }
}

/// Whether the file is certainly free of syntax errors.
pub fn parses(file: &Path, text: &str) -> bool {
    let Some(kind) = SourceType::from_path(file).ok().filter(|_| is_parsable(text)) else {
        return false;
    };
    Parser::new(&Allocator::default(), text, kind).parse().diagnostics.is_empty()
}

fn is_parsable(text: &str) -> bool {
    let mut depths = text.bytes().scan(0_usize, |depth, byte| {
        *depth += usize::from(b"([{".contains(&byte));
        *depth = depth.saturating_sub(usize::from(b")]}".contains(&byte)));
        Some(*depth)
    });
    text.len() <= MAX_PARSED_BYTES && depths.all(|depth| depth <= MAX_NESTING)
}

pub fn specifiers(text: &str) -> Vec<String> {
    let found = SPECIFIER.captures_iter(text).map(|found| found[1].to_owned());
    BTreeSet::from_iter(found).into_iter().collect()
}

fn opaque(text: &str) -> Outline {
    let modules = specifiers(text);
    let uses: Vec<Need> = (0..modules.len() as u32).map(|it| Need::Import(it, Name::ANY)).collect();
    let is_module = MODULE_SYNTAX.is_match(text);
    let is_global =
        !is_module || text.contains("declare global") || text.contains("declare module");
    let (exports, needs) = (vec![Name::ANY], uses.clone());
    let item = Item { exports, is_global, needs, inferred: hash(text), ..Item::default() };
    let directives = DIRECTIVE.find_iter(text).fold(0, |sum, it| hash((sum, it.as_str())));
    let is_module = Some(is_module);
    Outline { modules, items: vec![item], uses, directives, is_module, ..Outline::default() }
}

fn parsed(kind: SourceType, text: &str) -> Option<Outline> {
    let allocator = Allocator::default();
    let parsed = is_parsable(text).then(|| Parser::new(&allocator, text, kind).parse())?;
    (!parsed.panicked).then(|| declarations::outline(&parsed.program, kind))
}
