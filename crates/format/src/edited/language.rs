//! The families of syntax that differ in their strings, comments or blocks.

use std::path::Path;

/// A family of languages that are cut into tokens alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// JavaScript, TypeScript and the component formats that embed them.
    Script,
    Css,
    Json,
    Markdown,
    Yaml,
    Python,
    Rust,
    Go,
    /// C and its relatives, and any file that is not known.
    C,
    Shell,
    Lua,
    Toml,
}

impl Language {
    /// The language of the file at `path`, which holds `text`.
    pub fn of(path: &Path, text: &str) -> Self {
        match extension(path).as_str() {
            _ if is_plain_script(path) => Self::Script,
            "vue" | "svelte" | "astro" | "html" | "htm" => Self::Script,
            "css" | "scss" | "less" | "pcss" => Self::Css,
            "json" | "jsonc" | "json5" | "ipynb" => Self::Json,
            "md" | "markdown" | "mdx" => Self::Markdown,
            "yaml" | "yml" => Self::Yaml,
            "py" | "pyi" | "pyw" => Self::Python,
            "rs" => Self::Rust,
            "go" => Self::Go,
            "sh" | "bash" | "zsh" | "ksh" | "mksh" | "bats" => Self::Shell,
            "lua" | "luau" => Self::Lua,
            "toml" | "graphql" | "gql" => Self::Toml,
            _ => match text.lines().next().and_then(|line| line.strip_prefix("#!")) {
                Some(program) if program.contains("python") => Self::Python,
                Some(program) if program.contains("sh") => Self::Shell,
                Some(_) => Self::Script,
                None => Self::C,
            },
        }
    }

    /// Whether statements stand in braces.
    pub fn has_braces(self) -> bool {
        matches!(self, Self::Script | Self::Css | Self::Rust | Self::Go | Self::C)
    }

    /// The list marker that `line` starts with, including the spaces after it.
    pub fn marker(self, line: &str) -> &str {
        let rest = match self {
            Self::Yaml => line.strip_prefix('-'),
            Self::Markdown => match line.trim_start_matches(|c: char| c.is_ascii_digit()) {
                rest if rest.len() < line.len() => rest.strip_prefix(['.', ')']),
                rest => rest.strip_prefix(['-', '*', '+']),
            },
            _ => None,
        };
        match rest.filter(|rest| rest.starts_with(' ')).map(str::trim_start) {
            Some(content) if !content.is_empty() => &line[..line.len() - content.len()],
            _ => "",
        }
    }
}

/// Whether the file is JavaScript or TypeScript throughout.
pub fn is_plain_script(path: &Path) -> bool {
    matches!(extension(path).as_str(), "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts")
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
