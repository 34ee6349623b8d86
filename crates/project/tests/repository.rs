//! Trust and earlier texts, in real repositories.

use toolrail_project::{Before, Project, Trust, git};
use toolrail_testkit::Sandbox;

fn may_run(sandbox: &Sandbox, trust: Trust, tool: &str) -> bool {
    Project { trust, ..Project::new(sandbox.root()) }.may_run(&sandbox.path(tool))
}

#[test]
fn without_a_question_only_installed_tools_run() {
    let sandbox = Sandbox::repository(&[
        ("node_modules/installed/cli.js", ""),
        ("node_modules/committed/cli.js", ""),
        ("tools/own/cli.js", ""),
    ]);
    sandbox.link("node_modules/linked", sandbox.path("tools/own"));
    sandbox.git(&["add", "-f", "node_modules/committed"]);

    assert!(may_run(&sandbox, Trust::Unasked, "node_modules/installed/cli.js"));
    let elsewhere = Sandbox::with(&[("ruff", "")]);
    sandbox.link(".venv/bin", elsewhere.root());
    assert!(may_run(&sandbox, Trust::Unasked, ".venv/bin/ruff"));
    assert!(!may_run(&sandbox, Trust::Denied, "node_modules/installed/cli.js"));
    for tool in ["node_modules/committed/cli.js", "node_modules/linked/cli.js", "tools/own/cli.js"]
    {
        assert!(!may_run(&sandbox, Trust::Unasked, tool), "{tool}");
        assert!(may_run(&sandbox, Trust::Granted, tool), "{tool}");
    }
}

#[test]
fn head_tells_a_new_file_from_an_unknown_one() {
    let sandbox = Sandbox::repository(&[("-dir ü/a b.txt", "old")]);
    let edited = sandbox.write("-dir ü/a b.txt", "new");
    assert_eq!(git::at_head(&edited), Before::Bytes(b"old".as_slice().into()));
    assert_eq!(git::at_head(&sandbox.write("new.txt", "")), Before::Missing);
    assert_eq!(git::at_head(&Sandbox::with(&[("a", "")]).path("a")), Before::Unknown);
}
