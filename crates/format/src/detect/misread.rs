//! Files whose name promises a language that they are not quite in: templates, and dialects.

use super::folder::Folder;
use super::pattern::matches;
use super::signs::depends_on;
use super::spared::below_root;

const TEMPLATE: &str = "it is a template, which a formatter would break";
const DIALECT: &str = "it has syntax that a formatter would misread";

const HTML: &str = "html htm xhtml inc mjml";
const HANDLEBARS: &str = "hbs handlebars";
const MARKDOWN: &str = "md markdown mdx";

const EMBER: &str = "ember-source ember-cli ember-cli-htmlbars @glimmer/component @glimmer/core \
    @embroider/addon-shim";
const ANGULAR_OR_VUE: &str = "@angular/core angular vue";

/// Go and Mustache tags that are no expression of Angular or Vue, as `{{ range.start }}` is.
const FOREIGN_TAG: &str = r#"\{\{(-\s|!--|\s*([#/>^]|\.\D|\$\w+\s*:=|(if|range|with|define|template|block|partial)\s+[\w.$"(]))"#;
/// `${{` is from GitHub Actions, and `={{` from JSX.
const PROSE_TAG: &str = r"\{%|<%|(^|[^$=])\{\{";
/// The `!!! note` of MkDocs and the `:::` of others, which are joined to a line that they touch.
const CONTAINER: &str = r#"^ *(!!! |\?\?\?\+? |=== "|:::).*\n *\S|\S *\n *:::"#;

/// Given a file's name, its text (of Markdown, only the prose) and the folders above it.
type Test = fn(&str, &str, &[Folder]) -> bool;

/// Extensions, what a file then is, and when.
const RULES: &[(&str, &str, Test)] = &[
    ("yaml yml", TEMPLATE, |_, _, folders| is_in_helm_templates(folders)),
    ("yaml yml json jsonc json5", TEMPLATE, |_, text, _| has_tag_in_data(text)),
    ("css scss less pcss postcss", TEMPLATE, |_, text, _| has_any(text, "{% <% {{")),
    // Jinja, Liquid, ERB and PHP.
    (HTML, TEMPLATE, |_, text, _| has_any(text, "{% <% <?php <?=") || is_part_of_a_page(text)),
    (HTML, TEMPLATE, |_, text, _| text.contains("{#") && matches(r"\{#.*#\}", text)),
    // Django's `{{ name }}` stops working when it is broken over lines.
    (HTML, TEMPLATE, |_, text, folders| {
        text.contains("{{") && (!uses(ANGULAR_OR_VUE, folders) || matches(FOREIGN_TAG, text))
    }),
    // The parser is Glimmer's, which takes any text for HTML, drops a doctype and has no partials.
    (HANDLEBARS, TEMPLATE, |name, _, folders| matches(r".\..*\.", name) || !uses(EMBER, folders)),
    (HANDLEBARS, TEMPLATE, |_, text, _| matches(r"(?i)<!doctype|<%|\{\{~?#?>", text)),
    (MARKDOWN, TEMPLATE, |_, prose, _| matches(PROSE_TAG, prose)),
    (MARKDOWN, DIALECT, |_, prose, _| matches(CONTAINER, prose)),
    // Prettier knows MDX 1, where a component holds no Markdown and braces are text.
    ("mdx", DIALECT, |_, prose, _| matches(r"^ *</|\{.*\*", prose)),
    // Jekyll's front matter, and Qt's translations.
    ("js ts json", DIALECT, |_, text, _| text.starts_with("---") || text.starts_with("<?xml")),
    // MATLAB and Mathematica share the extension with Objective-C.
    ("m", DIALECT, |_, text, _| !matches(r"^\s*([#@]import|#include|@implementation)\b", text)),
];

/// Why a formatter would misread the file `name`, which holds `text`, in the first of `folders`.
pub(super) fn reason(name: &str, text: &str, folders: &[Folder]) -> Option<&'static str> {
    // Cookiecutter and Copier fill in the names of folders, and all that is in them.
    let has_tag = |name: &str| name.contains("{{") || name.contains("{%");
    let mut names = below_root(folders).filter_map(|folder| folder.path.file_name()?.to_str());
    if has_tag(name) || names.any(has_tag) {
        return Some(TEMPLATE);
    }
    let extension = name.rsplit('.').next()?;
    let is_among = |extensions: &str| extensions.split(' ').any(|it| it == extension);
    let markdown = is_among(MARKDOWN).then(|| Markdown::split(text));
    let text = markdown.as_ref().map_or(text, |markdown| &markdown.prose);
    let rule = RULES.iter().find(|rule| is_among(rule.0) && rule.2(name, text, folders));
    // Fenced YAML is formatted too, and its `{{ a }}` would become `{ { a } }`.
    let has_fenced_tag = || markdown.as_ref().is_some_and(|it| has_tag_in_data(&it.yaml));
    rule.map(|rule| rule.1).or_else(|| has_fenced_tag().then_some(TEMPLATE))
}

#[derive(Default)]
struct Markdown {
    /// The text without what is in fences or backticks.
    prose: String,
    /// What is in the fences for YAML.
    yaml: String,
}

impl Markdown {
    fn split(text: &str) -> Self {
        let mut markdown = Self::default();
        let mut fence = None;
        for line in text.lines() {
            let start = line.trim_start();
            let language = start.trim_start_matches(['`', '~']);
            let marks = &start[..start.len() - language.len()];
            match fence {
                Some((open, _)) if marks.starts_with(open) => {
                    fence = None;
                    // Ends a block scalar that is still open.
                    markdown.yaml.push_str("---\n");
                }
                Some((_, true)) => markdown.yaml.extend([line, "\n"]),
                Some(_) => {}
                None => {
                    if marks.len() >= 3 && !language.contains('`') {
                        fence = Some((marks, matches(r"^ *ya?ml\b", language)));
                    }
                    let outside: Vec<_> = line.split('`').step_by(2).collect();
                    markdown.prose.extend([&outside.join("`"), "\n"]);
                }
            }
        }
        markdown
    }
}

/// Whether the file's own package depends on one of `packages`.
fn uses(packages: &str, folders: &[Folder]) -> bool {
    let manifest = folders.iter().find_map(|folder| folder.data("package.json"));
    manifest.is_some_and(|it| packages.split(' ').any(|package| depends_on(&it, package, false)))
}

/// A header leaves elements open for the footer, and a formatter would close them.
fn is_part_of_a_page(html: &str) -> bool {
    let count = |tag| html.matches(tag).count();
    count("<body") != count("</body") || count("<div") > count("</div")
}

fn is_in_helm_templates(folders: &[Folder]) -> bool {
    folders
        .array_windows()
        .any(|[inner, outer]| inner.path.ends_with("templates") && outer.has("Chart.yaml"))
}

fn has_any(text: &str, marks: &str) -> bool {
    marks.split(' ').any(|mark| text.contains(mark))
}

/// Whether YAML or JSON has a tag outside its strings, which include YAML's block scalars.
fn has_tag_in_data(text: &str) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).peekable();
    while let Some(line) = lines.next() {
        if has_bare_tag(line) {
            return true;
        }
        if opens_block_scalar(line) {
            // Its first line says how deep it is.
            let depth = lines.peek().map_or(0, |first| indent(first)).max(indent(line) + 1);
            while lines.next_if(|it| indent(it) >= depth).is_some() {}
        }
    }
    false
}

fn opens_block_scalar(line: &str) -> bool {
    let last = line.split_whitespace().take_while(|word| !word.starts_with('#')).last();
    let is_indicator = |it: char| it.is_ascii_digit() || "+-".contains(it);
    last.is_some_and(|word| matches!(word.trim_end_matches(is_indicator), "|" | ">"))
}

/// A tag in quotes is a plain string, and so is the `${{ … }}` of GitHub Actions.
fn has_bare_tag(line: &str) -> bool {
    let mut quote = None;
    let mut previous = ' ';
    for (at, character) in line.char_indices() {
        let starts_word = previous.is_whitespace() || "[{,:".contains(previous);
        match (quote, character) {
            (Some(open), _) if character == open && previous != '\\' => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') if starts_word => quote = Some(character),
            (None, '#') if starts_word => return false,
            (None, '{' | '<') if previous != '$' => {
                if ["{{", "{%", "<%"].iter().any(|tag| line[at..].starts_with(tag)) {
                    return true;
                }
            }
            (None, _) => {}
        }
        previous = character;
    }
    false
}
