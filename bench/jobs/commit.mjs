// The commit job beside the commitlint CLI, and its score on the corpus.
import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";
import { EXE, ROOT, run as runProgram } from "../../scripts/lib.mjs";
import { barePi, BINARY, call, folder, NODE, pi, repository, tool } from "../../tests/support/index.mjs";
import { median, sideBySide, timeCommand } from "../measure.mjs";

const job = "commit";
const PRESET = "@commitlint/config-conventional";
const BODY = "The flag is read after eviction, so it can't be cleared (yet).\n";
const MESSAGES = {
  good: { text: `fix(cache): keep the stale flag\n\n${BODY}`, code: 0 },
  bad: { text: `Kept the stale flag\n\n${BODY}`, code: 1 },
};
const TOOLRAIL_RUNS_PER_ROUND = 30;
// A shell starts the programs, as in a git hook. Node's own cost for a start is as large as toolrail's whole run.
const REPEAT = 'for ((run = 0; run < $1; run++)); do "${@:3}" <"$2"; done';

const commandFor = (message) => `git add -A && git commit --allow-empty -m "$(cat <<'EOF'\n${message}EOF\n)"`;

function project(files) {
  const made = repository(files);
  for (let index = 0; index < 50; index++)
    made.git("commit", "-q", "--allow-empty", "-m", `fix: number ${index}`);
  made.git("gc", "-q");
  made.link("node_modules", tool("commit/node_modules"));
  return made;
}

async function cliRows(projects, commitlint, rounds) {
  const env = { ...process.env, PI_CODING_AGENT_DIR: folder().dir };
  const rows = [];
  for (const [setup, { dir, write }] of Object.entries(projects)) {
    for (const [kind, { text, code }] of Object.entries(MESSAGES)) {
      write(".git/message", text);
      write(".git/command", commandFor(text));
      const time = (runs, stdin, command) => () =>
        timeCommand(["bash", "-c", REPEAT, "repeat", String(runs), stdin, ...command], {
          cwd: dir,
          env,
          codes: [code],
        }) / runs;
      const extend = setup === "commitlint config" ? [] : ["--extends", PRESET];
      const { peerMs, ...times } = await sideBySide(rounds, {
        command: time(TOOLRAIL_RUNS_PER_ROUND, ".git/command", [BINARY, "lint-commit"]),
        "message file": time(TOOLRAIL_RUNS_PER_ROUND, ".git/message", [
          BINARY,
          "lint-commit",
          "--message-file",
          ".git/message",
        ]),
        peerMs: time(1, ".git/message", [...commitlint, ...extend]),
      });
      for (const [form, ms] of Object.entries(times)) {
        rows.push({
          job,
          interface: "CLI",
          input: `${kind} ${form}, ${setup}`,
          ms,
          peer: "commitlint",
          peerMs,
        });
      }
    }
  }
  return rows;
}

function libraryRows(cwd, rounds) {
  runProgram("cargo", ["build", "-q", "--release", "-p", "toolrail-commit", "--example", "time_verdict"]);
  const timer = path.join(ROOT, "target/release/examples", `time_verdict${EXE}`);
  const commit = commandFor(MESSAGES.good.text);
  const inputs = {
    "a command with no commit": "cd app && git status --short && npm test 2>&1 | tail -20",
    "a commit": commit,
    "a commit after 100 commands": "git add src/a.ts && echo done\n".repeat(50) + commit,
    "a commit after 1,000 commands": "git add src/a.ts && echo done\n".repeat(500) + commit,
    "a commit after a 500 KB heredoc": `cat >notes.txt <<'END'\n${BODY.repeat(8000)}END\n${commit}`,
  };
  return Object.entries(inputs).map(([input, command]) => {
    const ms = Number(execFileSync(timer, [String(rounds)], { cwd, input: command }));
    return { job, interface: "library", input, ms };
  });
}

/** How long the agent waits to hear of a bad subject, from toolrail or from a commit-msg hook. */
async function piRow({ dir, write }, commitlint, rounds) {
  const turns = Array.from({ length: rounds + 1 }, () =>
    call("bash", { command: commandFor(MESSAGES.bad.text) }),
  );
  const refusalMs = async (start, options) => {
    const { calls } = await start({ cwd: dir, turns, ...options });
    if (!calls.every(({ isError }) => isError)) throw new Error("a bad commit went through");
    return median(calls.slice(1).map(({ wallMs }) => wallMs));
  };
  const ms = await refusalMs(pi);
  write(".git/hooks/commit-msg", '#!/bin/sh\nexec "$LINT_NODE" "$LINT_CLI" --edit "$1"\n', 0o755);
  const peerMs = await refusalMs(barePi, { env: { LINT_NODE: commitlint[0], LINT_CLI: commitlint[1] } });
  return {
    job,
    interface: "Pi",
    input: "a bad commit is refused",
    ms,
    peer: "commitlint as a git hook",
    peerMs,
  };
}

function corpusRows(corpus) {
  const [scorer, cases] = ["score.py", "dev.jsonl"].map((name) => path.join(corpus, "commit", name));
  const scored = spawnSync("python3", [scorer, "--json", cases, "--", BINARY, "lint-commit"], {
    encoding: "utf8",
  });
  if (!scored.stdout) throw new Error(`the scorer failed: ${scored.error ?? scored.stderr}`);
  const score = JSON.parse(scored.stdout);
  return Object.entries({
    "bad commits caught": `${score.caught} of ${score.must_block}`,
    "false blocks": `${score.false_blocks} of ${score.must_allow}`,
    errors: score.errors,
  }).map(([figure, value]) => ({ job, input: "development corpus", figure, value }));
}

export async function run({ corpus, quick }) {
  runProgram(process.execPath, [path.join(ROOT, "scripts/setup.mjs"), "commit"]);
  const commitlint = [NODE, tool("commit/node_modules/@commitlint/cli/cli.js")];
  const rounds = quick ? 3 : 9;
  const configured = project({
    "package.json": '{ "type": "module" }\n',
    "commitlint.config.js": `export default { extends: ["${PRESET}"] };\n`,
  });
  // With no config, a bad subject takes a look at the history, and only git can read a clone's.
  const cloned = project({});
  cloned.git("reflog", "expire", "--expire=all", "--all");
  const projects = {
    "commitlint config": configured,
    "no config": project({}),
    "no config, fresh clone": cloned,
  };
  return [
    ...(await cliRows(projects, commitlint, rounds)),
    ...libraryRows(configured.dir, rounds * 20),
    await piRow(configured, commitlint, rounds),
    ...corpusRows(corpus),
  ];
}
