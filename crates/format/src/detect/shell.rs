//! Finding where a line of shell runs a program, as opposed to merely naming it.

/// Words after which a program's name may still come: runners, their subcommands, shell keywords.
const RUNNERS: &str = "npx pnpx bunx uvx npm pnpm yarn bun deno node corepack uv poetry pipenv pipx \
    pdm hatch rye pixi conda mise rustup go python py run exec dlx x tool -m xargs parallel env \
    cross-env cross-env-shell dotenv time nice sudo sh bash concurrently nodemon shell compose \
    if then else elif do ! {";
/// Runners that first take a name of their own, such as that of an image.
const RUNNERS_WITH_OPERAND: &str = "docker docker-compose podman workspace timeout";
/// Words that start a command in the middle of another, or in a variable of Make or just.
const OPENERS: &str = "-exec -execdir --exec -x -X -- = := ?=";
/// Options whose value is often a formatter's name.
const NAMING: &str = "--profile --with --from --spec --package -p --group --only-group --extra -k";
/// Words that take a command to another folder.
const MOVERS: &str = "cd pushd workspace --filter --dir --directory --cwd -C";
const MAX_NESTING: usize = 3;

/// The arguments of each call in `line` of one of `commands`, which are separated by `|`.
pub(super) fn calls(line: &str, commands: &str) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    collect(line, commands, MAX_NESTING, &mut found);
    found
}

/// A quick test that rules out most texts.
pub(super) fn mentions(text: &str, commands: &str) -> bool {
    commands.split('|').filter_map(|it| it.split(' ').next()).any(|it| text.contains(it))
}

/// Whether the shell, Make, just or `find` fills in a part of `word`.
pub(super) fn is_variable(word: &str) -> bool {
    word.contains(['$', '`']) || word.contains("{{") || word == "{}"
}

fn collect(line: &str, commands: &str, nesting: usize, found: &mut Vec<Vec<String>>) {
    if nesting == 0 || !mentions(line, commands) {
        return;
    }
    let mut has_moved = false;
    // Make and just take these marks before a command.
    for words in split(line.trim_start().trim_start_matches(['@', '-', '+'])) {
        for (_, inner) in words.iter().filter_map(|word| word.split_once("$(")) {
            collect(inner.strip_suffix(')').unwrap_or(inner), commands, nesting - 1, found);
        }
        for at in program_places(&words) {
            has_moved |= words[..=at].iter().any(|word| is_in(MOVERS, word));
            let arguments = commands.split('|').find_map(|command| {
                let mut rest = words[at..].iter();
                let is_next = |part| rest.next().is_some_and(|word| program(word) == part);
                command.split(' ').all(is_next).then(|| rest.cloned().collect::<Vec<_>>())
            });
            if let Some(mut arguments) = arguments {
                // Its paths then start somewhere else, and may be those of any file.
                arguments.extend(has_moved.then(|| "$PWD".into()));
                found.push(arguments);
                break;
            } else if words[at].contains(' ') {
                collect(&words[at], commands, nesting - 1, found);
            }
        }
    }
}

/// The words of one command that may be a program, or a command in quotes.
fn program_places(words: &[String]) -> impl Iterator<Item = usize> {
    let (mut is_open, mut takes_operand, mut previous) = (true, false, "");
    (0..words.len()).filter(move |&at| {
        let word = &*words[at];
        let before = std::mem::replace(&mut previous, word);
        let is_place = is_open && !is_in(NAMING, before);
        let name = program(word).trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
        let may_be_value =
            before.starts_with('-') && !before.contains('=') && !["-m", "--"].contains(&before);
        if is_in(OPENERS, word) {
            is_open = true;
        } else if is_in(RUNNERS_WITH_OPERAND, name) {
            takes_operand = true;
        } else if is_open {
            is_open = is_in(RUNNERS, name)
                || word.starts_with('-')
                || may_be_value
                || word.contains(['=', ' '])
                || is_variable(word.rsplit('/').next().unwrap_or(word))
                || std::mem::take(&mut takes_operand);
        }
        is_place
    })
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// `bin/black`, `black@25`, `black==25` and `black[d]` are one program.
fn program(word: &str) -> &str {
    let name = word.rsplit('/').next().filter(|_| !word.contains(' ') || is_variable(word));
    let name = name.unwrap_or(word);
    let end = ["@", "==", "["].iter().filter_map(|mark| name.find(mark)).min();
    &name[..end.unwrap_or(name.len())]
}

/// The simple commands of a line, as words without quotes. `$(a b)` and `{{ a }}` are one word.
fn split(line: &str) -> Vec<Vec<String>> {
    let (mut commands, mut words, mut word) = (Vec::new(), Vec::new(), String::new());
    let (mut quote, mut depth) = (None, 0_usize);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match (quote, character, characters.peek()) {
            (None | Some('"'), '\\', Some('"')) => word.extend(characters.next()),
            (Some(open), ..) if character == open => quote = None,
            (Some(_), ..) => word.push(character),
            (_, '(', _) | (_, '{', Some('{')) if character == '{' || !word.is_empty() => {
                depth += 1;
                word.push(character);
            }
            (_, ')', _) | (_, '}', Some('}')) if depth > 0 => {
                depth -= 1;
                word.push(character);
            }
            _ if depth > 0 => word.push(character),
            (_, '"' | '\'', _) => quote = Some(character),
            (_, ' ' | '\t' | '\n' | ';' | '&' | '|' | '(' | ')', _) => {
                words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
                if !matches!(character, ' ' | '\t') {
                    commands.push(std::mem::take(&mut words));
                }
            }
            _ => word.push(character),
        }
    }
    words.extend((!word.is_empty()).then_some(word));
    commands.push(words);
    commands
}
