//! What is said, and the settings that shape it.

use toolrail_settings::{Files, Positive};
use toolrail_testkit::Sandbox;
use toolrail_typecheck::{ChangeComplexity, DiffThreshold, TypeCheckSettings};

use crate::support::*;

#[test]
fn r10_tw20_a_flood_is_counted_within_4_kb_and_not_repeated() {
    let agent = Agent::new(NEWEST, &[("k.ts", "export const LIMIT = 1;\n")]);
    for number in 1..=300 {
        agent.folder.write(&format!("a{number}.ts"), "export { LIMIT } from \"./k\";\n");
    }
    let report = agent.edit("k.ts", "LIMIT = 1", "MAXIMUM: string = 1");
    assert!(report.starts_with("301 new type errors:\nk.ts(1,14)"), "{report}");
    assert!(report.ends_with("… and 281 more."), "{report}");
    assert_eq!(agent.edit("k.ts", "export", "// A note.\nexport"), "");

    agent.checker.configure(TypeCheckSettings { max_errors: Positive(1000), ..patient() });
    agent.edit("k.ts", "MAXIMUM", "LIMIT");
    let report = agent.edit("k.ts", "LIMIT", "MAXIMUM");
    assert!(
        report.len() <= 4096
            && report.contains(&format!("and {} more", 300 - listed(&report).len())),
        "{report}"
    );
}

#[test]
fn t23_t24_tw21_an_error_keeps_its_explanation_and_counts_once() {
    for version in TRANSPORTS {
        let agent = Agent::new(version, &[]);
        assert_eq!(
            agent.write("a.ts", "export const f: (n: number) => void = (s: string) => {};\n"),
            "1 new type error:\n\
             a.ts(1,14): error TS2322: Type '(s: string) => void' is not assignable to type '(n: number) => void'.\n  \
             Types of parameters 's' and 'n' are incompatible.\n    \
             Type 'number' is not assignable to type 'string'."
        );
    }
}

#[test]
fn t26_t27_a_small_edit_with_many_errors_gets_its_diff() {
    let text = "const n = 1;\nn * 1;\nn * 2;\nn * 3;\nexport {};\n";
    let agent = Agent::new(NEWEST, &[("a.ts", text)]);
    let report = agent.edit("a.ts", "1", "''");
    assert!(report.ends_with("\n--- Diff ---\n- const n = 1;\n+ const n = '';"), "{report}");
    let usual = DiffThreshold::default;
    for diff_threshold in [
        DiffThreshold { min_errors_to_show: 4, ..usual() },
        DiffThreshold { max_absolute_lines: 1, ..usual() },
        DiffThreshold { max_percentage: 33.0, ..usual() },
    ] {
        agent.checker.configure(TypeCheckSettings { diff_threshold, ..patient() });
        agent.write("a.ts", text);
        let report = agent.edit("a.ts", "1", "''");
        assert!(listed(&report).len() == 3 && !report.contains("Diff"), "{report}");
    }
}

#[test]
fn t9_t10_t11_an_edit_is_checked_when_it_reaches_both_thresholds() {
    // One replaced line counts 2, which is half of the 4 lines.
    let text = format!("{GOOD}\n\n");
    let agent = Agent::new(NEWEST, &[]);
    for (lines, percentage, errors) in [(2, 50.0, 1), (3, 50.0, 0), (2, 51.0, 0)] {
        agent.folder.write("a.ts", &text);
        let change_complexity =
            ChangeComplexity { min_absolute_lines: lines, min_percentage: percentage };
        agent.checker.configure(TypeCheckSettings { change_complexity, ..patient() });
        assert_eq!(listed(&agent.edit("a.ts", "1", "''")).len(), errors, "{lines} {percentage}");
    }
}

#[test]
fn t1_t2_t3_t4_tw26_the_originals_files_are_merged_and_their_faults_named() {
    let folder = Sandbox::with(&[
        (
            "agent/extensions/pi-ts-prelint/config.json",
            r#"{ "changeComplexity": { "minAbsoluteLines": 15, "minPercentage": 10 } }"#,
        ),
        (
            ".pi/pi-ts-prelint.json",
            r#"{ "changeComplexity": { "minAbsoluteLines": 3 }, "diffThreshold": { "maxPercentage": "many" } }"#,
        ),
    ]);
    let loaded =
        Files::read(&folder.path("agent"), Some(&folder.path(".pi"))).load::<TypeCheckSettings>();
    assert_eq!(
        loaded.value.change_complexity,
        ChangeComplexity { min_absolute_lines: 3, min_percentage: 10.0 }
    );
    assert_eq!(
        loaded.value.diff_threshold,
        DiffThreshold { min_errors_to_show: 3, max_absolute_lines: 50, max_percentage: 50.0 }
    );
    assert!(
        matches!(&loaded.problems[..], [problem] if problem.contains("diffThreshold.maxPercentage"))
    );
    assert_eq!(
        TypeCheckSettings::default().change_complexity,
        ChangeComplexity { min_absolute_lines: 0, min_percentage: 0.0 }
    );
}
