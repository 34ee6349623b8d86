//! What the model and the person are told about the settings in force.

use std::collections::BTreeSet;
use std::time::Duration;

use toolrail_output::{Keep, Limits, OutputSettings, SHELL_TOOLS, Store, format_size};
use toolrail_shell::{FormatterChoice, ShellSettings, Timeouts, format_duration};

/// The tools that stop at the default limits by themselves, and keep no copy to read on from.
const SELF_LIMITED: [&str; 6] = ["edit", "find", "grep", "ls", "read", "write"];

/// A line for the system prompt, if results are shorter than the tools' descriptions say, or keep
/// another part.
pub fn prompt_note(settings: &OutputSettings) -> Option<String> {
    let usual = Limits::default();
    let within_usual = |limits: Limits| Limits {
        max_bytes: limits.max_bytes.min(usual.max_bytes),
        max_lines: limits.max_lines.min(usual.max_lines),
    };
    let general = within_usual(settings.limits());
    let mut is_news = general != usual;
    let mut exceptions = String::new();
    for tool in named_tools(settings) {
        let options = settings.options_for(tool);
        let usual_keep = OutputSettings::default().options_for(tool).keep;
        if options.keep != Keep::All {
            is_news |= within_usual(options.limits) != usual || options.keep != usual_keep;
        }
        let is_capped = SELF_LIMITED.contains(&tool);
        let limits = if is_capped { within_usual(options.limits) } else { options.limits };
        exceptions += &match options.keep {
            Keep::All => format!("; {tool} is exempt"),
            Keep::Head if limits == general => continue,
            keep if limits == general => format!("; {tool} keeps {}", part(keep)),
            keep => format!("; {tool} gets ~{} and keeps {}", spell(limits), part(keep)),
        };
    }
    is_news.then(|| {
        format!(
            "Note: the toolrail extension truncates long tool results (~{} per result, on top of \
             any cap the tool applies itself{exceptions}). A truncated result gives the real counts \
             and where to read what it left out: a saved temp file, or the source file at the next \
             offset.",
            spell(general)
        )
    })
}

/// A warning, if limits are raised for tools that will not go past their own.
pub fn raised_limits(settings: &OutputSettings) -> Option<String> {
    let usual = Limits::default();
    let own = settings.tools.iter().filter(|(tool, _)| SELF_LIMITED.contains(&tool.as_str()));
    let own = own.map(|(tool, own)| (format!("tools.{tool}."), own.max_lines, own.max_bytes));
    let general = (String::new(), Some(settings.max_lines), Some(settings.max_bytes));
    let mut raised = Vec::new();
    for (prefix, lines, bytes) in [general].into_iter().chain(own) {
        for (name, limit, most) in
            [("maxLines", lines, usual.max_lines), ("maxBytes", bytes, usual.max_bytes)]
        {
            let over = limit.filter(|limit| limit.0 > most as u64);
            raised.extend(over.map(|limit| format!("{prefix}{name}={}", limit.0)));
        }
    }
    (!raised.is_empty()).then(|| {
        format!(
            "{} exceed{} pi's built-in caps ({}); built-in tools other than the shell still \
             truncate at their own limits, so these values only affect the shell and \
             extension-registered tools.",
            raised.join(", "),
            if raised.len() == 1 { "s" } else { "" },
            spell(usual)
        )
    })
}

pub fn explain_output(settings: &OutputSettings, store: &Store) -> Vec<String> {
    let line = |who: &str, limits, keep| match keep {
        Keep::All => format!("{who}: exempt"),
        keep => format!("{who}: {}, keeping {}", spell(limits), part(keep)),
    };
    let named = named_tools(settings).into_iter().map(|tool| {
        let options = settings.options_for(tool);
        line(tool, options.limits, options.keep)
    });
    let others = line("other tools", settings.limits(), Keep::Head);
    named.chain([others, format!("full copies: {}", store.folder.display())]).collect()
}

pub fn explain_shell(settings: &ShellSettings, timeouts: Timeouts) -> Vec<String> {
    let layout = match &settings.formatter {
        FormatterChoice::Text => "text".into(),
        FormatterChoice::Json => "JSON".into(),
        FormatterChoice::Module(path) => format!("the module {}", path.display()),
    };
    let time = |timeout: Option<Duration>| {
        let limited = timeout.filter(|timeout| *timeout < Duration::MAX);
        limited.map_or("none".into(), |timeout| format_duration(timeout.as_millis() as u64))
    };
    let (default, max) = (time(timeouts.apply(None)), time(timeouts.apply(Some(Duration::MAX))));
    vec![format!("layout: {layout}"), format!("default timeout: {default}; maximum: {max}")]
}

/// bash, and each tool that the settings name.
fn named_tools(settings: &OutputSettings) -> BTreeSet<&str> {
    let named = settings.tools.keys().chain(&settings.tail_tools).map(String::as_str);
    named.chain([SHELL_TOOLS[0]]).collect()
}

fn spell(limits: Limits) -> String {
    format!("{} lines / {}", limits.max_lines, format_size(limits.max_bytes as u64))
}

fn part(keep: Keep) -> &'static str {
    match keep {
        Keep::Head => "the start",
        Keep::Tail => "the tail",
        Keep::Ends => "both ends",
        Keep::Evidence => "failure lines and both ends",
        Keep::All => "everything",
    }
}
