// The corpus's projects, built once below .tools/ and reset for each use.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { TOOLS } from "../../scripts/lib.mjs";

/** Only the type check runs, and it is always waited for. */
export const SETTINGS = { formatter: { enabled: false }, typeCheck: { waitMs: 110_000, timeoutMs: 110_000 } };

/** The project's folder, at its one commit. */
export function project(corpus, name, version) {
  const dir = path.join(TOOLS, "typecheck-projects", `${name}-${version}`);
  execFileSync("bash", [path.join(corpus, "typecheck/make-project.sh"), name, version, dir], {
    stdio: "pipe",
  });
  return fs.realpathSync(dir);
}

/** Makes an edit without the agent. */
export function apply(dir, { path: name, content, oldText, newText }) {
  const file = path.join(dir, name);
  fs.writeFileSync(file, content ?? fs.readFileSync(file, "utf8").replace(oldText, () => newText));
}

/** The errors that a report lists, as `file:line:code`, in order. */
export const listed = (text) =>
  [...text.matchAll(/^(\S.*?)\((\d+),\d+\): error TS(\d+):/gm)]
    .map((found) => found.slice(1).join(":"))
    .sort();
