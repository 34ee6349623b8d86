// The commit job in the real Pi, with real bash, git and commitlint.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { call, pi, prompt, repository, say, tool } from "../support/index.mjs";

const bash = (command) => call("bash", { command });
const commit = (subject) => bash(`git commit -q --allow-empty -m '${subject}'`);
const subjects = (project) => project.git("log", "--format=%s").trim().split("\n");
const noticesAbout = (run, word) =>
  run.notifications.filter((notice) => JSON.stringify(notice).includes(word));

const withHeredoc = (subject) =>
  bash(
    `git add -A && git commit -q -m "$(cat <<'END'\n${subject}\n\n1) It's read later; don't clear it.\nEND\n)"`,
  );

function withScriptConfig() {
  const project = repository({
    "commitlint.config.cjs": `require("fs").writeFileSync(__dirname + "/ran", "");
      module.exports = { rules: { "type-enum": [2, "always", ["deps"]] } };`,
  });
  project.link("node_modules", tool("commit/node_modules"));
  return project;
}

test("c1_c2_r18 a bad commit stops the whole command, and everything else runs untouched", async () => {
  const project = repository();
  project.write("cache.txt", "stale\n");
  let stagedAfterBlock;
  const run = await pi({
    cwd: project.dir,
    turns: [
      withHeredoc("kept the flag"),
      () => void (stagedAfterBlock = project.git("diff", "--cached", "--name-only")),
      withHeredoc('fix(cache): keep the "stale" flag'),
      call("write", { path: "notes.sh", content: "git commit -m wip\n" }),
      bash("git commit -m 'open"),
      bash("git commit -m 'still open"),
      say(),
      prompt('Commit it as "first go", please.'),
      commit("first go"),
      say(),
      prompt("And again."),
      commit("first go"),
    ],
  });
  const [blocked, good, written, unparsable, , quoted, stale] = run.calls;
  assert.ok(blocked.isError);
  assert.match(blocked.text, /^toolrail .*Subject: "kept the flag".*No part of the command ran/s);
  assert.doesNotMatch(blocked.text, /\$\(cat/);
  assert.equal(stagedAfterBlock, "");
  for (const allowed of [good, written, quoted]) assert.ok(!allowed.isError, allowed.text);
  for (const quiet of [good, written, unparsable])
    assert.doesNotMatch(quiet.text, /toolrail:|blocked|checked/);
  assert.match(unparsable.text, /unexpected EOF/);
  assert.equal(noticesAbout(run, "could not be parsed").length, 1);
  assert.match(stale.text, /blocked this commit/);
  assert.deepEqual(subjects(project), ["first go", 'fix(cache): keep the "stale" flag', "chore: start"]);
});

test("cw19_cw20 a trusted project's settings and commitlint config decide", async () => {
  const project = withScriptConfig();
  let ranBeforeCommit;
  const run = await pi({
    cwd: project.dir,
    projectSettings: { commitLint: { language: "zh" } },
    turns: [
      bash("git status"),
      () => void (ranBeforeCommit = fs.existsSync(project.path("ran"))),
      commit("fix: x"),
      commit("deps: x"),
    ],
  });
  assert.equal(ranBeforeCommit, false);
  assert.match(run.calls[1].text, /不符合 commitlint\.config\.cjs.*合法 type: deps/s);
  assert.deepEqual(subjects(project), ["deps: x", "chore: start"]);
});

test("an untrusted project's config script never runs, and nothing is blocked on a guess", async () => {
  const project = withScriptConfig();
  const run = await pi({
    cwd: project.dir,
    trust: false,
    projectSettings: { commitLint: { types: ["other"] } },
    turns: [commit("deps: x"), commit("deps: y")],
  });
  assert.ok(!fs.existsSync(project.path("ran")));
  assert.deepEqual(subjects(project), ["deps: y", "deps: x", "chore: start"]);
  assert.equal(noticesAbout(run, "commitlint.config.cjs").length, 1);
});
