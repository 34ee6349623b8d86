// Plays the corpus's cases through Pi and compares the reported errors with the expected ones.
import fs from "node:fs";
import path from "node:path";
import { call, pi } from "../../tests/support/index.mjs";
import { apply, listed, project, SETTINGS } from "./projects.mjs";

/** How many cases there are, and a line for each that was not answered exactly. */
export async function score(corpus, version) {
  const lines = fs.readFileSync(path.join(corpus, "typecheck/dev.jsonl"), "utf8").trim().split("\n");
  const all = lines.map((line) => JSON.parse(line));
  const misses = [];
  for (const name of new Set(all.map((each) => each.project))) {
    const cases = all.filter((each) => each.project === name);
    const cwd = project(corpus, name, version);
    const turns = cases.map(({ setup = [], edit }) => () => {
      project(corpus, name, version);
      for (const planted of setup) apply(cwd, planted);
      const { path: file, content, ...replacement } = edit;
      return content === undefined ? call("edit", { path: file, edits: [replacement] }) : call("write", edit);
    });
    const run = await pi({ cwd, turns, globalSettings: SETTINGS, timeoutMs: 600_000 });
    cases.forEach(({ id, expect, differs }, index) => {
      const expected = (differs?.[version] ?? expect)
        .map(({ file, line, code }) => `${file}:${line}:${code}`)
        .sort();
      const { text } = run.calls[index];
      if (String(listed(text)) !== String(expected))
        misses.push(`${id}: expected [${expected}], got ${text}`);
    });
  }
  return { cases: all.length, misses };
}
