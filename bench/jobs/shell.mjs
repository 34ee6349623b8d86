// What laying out and cutting add to a tool call: in Pi against bare Pi, as a command against
// bare bash, and as a library against Pi's own bash tool.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { EXE } from "../../scripts/lib.mjs";
import { barePi, BINARY, call, folder, NODE, pi, ROOT } from "../../tests/support/index.mjs";
import { median, sideBySide, timeCommand } from "../measure.mjs";

const logOf = (lines) =>
  Array.from({ length: lines }, (_, at) =>
    at === lines >> 1
      ? "src/ledger.c:88:5: error: 'total' undeclared\n"
      : `[${at}/${lines}] compiling src/part${at % 997}.c\n`,
  ).join("");

const COMMANDS = [
  { input: "echo hi", command: "echo hi", calls: 60 },
  { input: "a 200 KB log", command: "cat medium.log", calls: 15 },
  { input: "a 20 MB log", command: "cat large.log", calls: 2 },
];

const PI_BASH_TOOL = `
  import { createBashTool } from "@earendil-works/pi-coding-agent";
  const [cwd, count, command] = process.argv.slice(1);
  const bash = createBashTool(cwd);
  for (let run = 0; run < count; run++) {
    const started = performance.now();
    await bash.execute("call", { command });
    console.log(performance.now() - started);
  }`;

export async function run({ quick }) {
  const project = folder({
    "small.log": logOf(1000),
    "medium.log": logOf(5500),
    "large.log": logOf(480_000),
  });
  const rounds = quick ? 1 : 5;
  return [
    ...(await inPi(project, rounds)),
    ...(await asCommand(project)),
    ...(await asLibrary(project, quick)),
  ];
}

async function inPi(project, rounds) {
  const cases = [
    ...COMMANDS.map(({ command, ...rest }) => ({ ...rest, job: "shell", turn: call("bash", { command }) })),
    { job: "output", input: "read of 36 KB", calls: 15, turn: call("read", { path: "small.log" }) },
  ];
  const turns = cases.flatMap(({ turn, calls }) => Array(calls).fill(turn));
  const inputs = cases.flatMap(({ input, calls }) => Array(calls).fill(input));
  // Compaction would ask the scripted model for a summary.
  const options = { cwd: project.dir, turns, globalSettings: { compaction: { enabled: false } } };
  const samples = [];
  for (let round = 0; round < rounds; round++) {
    for (const start of [pi, barePi]) {
      const { calls } = await start(options);
      samples.push(...calls.map(({ wallMs }, at) => ({ start, input: inputs[at], wallMs })));
    }
  }
  const timeOf = (start, input) =>
    median(samples.filter((one) => one.start === start && one.input === input).map(({ wallMs }) => wallMs));
  return cases.map(({ job, input }) => {
    return {
      job,
      interface: "Pi",
      input,
      ms: timeOf(pi, input),
      peer: "bare Pi",
      peerMs: timeOf(barePi, input),
    };
  });
}

async function asCommand(project) {
  const options = { cwd: project.dir, env: isolated() };
  const rows = [];
  for (const { input, command, calls } of COMMANDS) {
    const times = await sideBySide(calls + 3, {
      ms: () => timeCommand([BINARY, "run", "--", command], options),
      peerMs: () => timeCommand(["bash", "-c", command], options),
    });
    rows.push({ job: "shell", interface: "CLI", input, peer: "bare bash", ...times });
  }
  return rows;
}

async function asLibrary(project, quick) {
  const build = ["build", "--quiet", "--release", "-p", "toolrail-shell", "--example", "time_shell"];
  execFileSync("cargo", build, { cwd: ROOT, stdio: "inherit" });
  const example = path.join(ROOT, "target/release/examples", `time_shell${EXE}`);
  const env = isolated();
  const printed = (program, args, cwd) =>
    median(execFileSync(program, args, { cwd, env, encoding: "utf8" }).trim().split("\n").map(Number));
  const rows = [];
  for (const { input, command, calls } of COMMANDS) {
    const args = [String(calls + 1), command];
    const times = await sideBySide(quick ? 1 : 3, {
      ms: () => printed(example, args, project.dir),
      peerMs: () => printed(NODE, ["--input-type=module", "-e", PI_BASH_TOOL, project.dir, ...args], ROOT),
    });
    rows.push({ job: "shell", interface: "library", input, peer: "Pi's bash tool", ...times });
  }
  return rows;
}

/** An environment without the person's settings, whose full copies are thrown away. */
function isolated() {
  const { dir } = folder();
  return { ...process.env, TMPDIR: dir, PI_CODING_AGENT_DIR: dir };
}
