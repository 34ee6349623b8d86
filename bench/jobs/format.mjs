// An edit, formatted: in Pi, as a command and as a library, beside Prettier, prettierd, and the
// spawned formatters by themselves. The peers rewrite a legacy file whole and report nothing.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { EXE, run as runProgram } from "../../scripts/lib.mjs";
import {
  barePi,
  BINARY,
  call,
  devPackage,
  folder,
  NODE,
  pi,
  repository,
  ROOT,
  tool,
} from "../../tests/support/index.mjs";
import { inputs } from "../format/inputs.mjs";
import { runPeer } from "../format/peer.mjs";
import { median, sideBySide } from "../measure.mjs";

const MANIFESTS = {
  ".prettierrc": "{}",
  "ruff.toml": "",
  "go.mod": "module a\n",
  "Cargo.toml": '[package]\nname = "a"\nedition = "2021"\n',
};
const SETTINGS = { compaction: { enabled: false }, typeCheck: { enabled: false } };

const edited = ({ text, oldText, newText }, n) => text.replace(oldText, newText(n));

export async function run({ quick }) {
  runProgram(process.execPath, ["scripts/setup.mjs", "formatters", "prettierd"]);
  const cases = (await inputs()).map((one) => ({ ...one, edits: quick ? one.edits >> 1 : one.edits }));
  const files = Object.fromEntries(cases.map(({ file, text }) => [file, text]));
  const project = repository({ ...MANIFESTS, ...files }, { prettier: devPackage("prettier") });
  const { dir } = folder();
  const PATH = [tool("formatters/bin"), path.dirname(NODE), process.env.PATH].join(path.delimiter);
  // The daemon keeps its port in the runtime folder, so this one is ours alone.
  const env = { PATH, XDG_RUNTIME_DIR: dir };
  const options = { cwd: project.dir, env: { ...process.env, ...env, PI_CODING_AGENT_DIR: dir } };
  const bench = { project, cases, env, options };
  try {
    return [...(await inPi(bench)), ...(await outsidePi(bench))].map((row) => ({ job: "format", ...row }));
  } finally {
    execFileSync(NODE, [tool("prettierd/node_modules/.bin/prettierd"), "stop"], options);
  }
}

function assertFormatted(project, { file, formatted }, n) {
  assert.ok(project.read(file).includes(formatted(n)), `${file} was not formatted`);
}

/** The median time of each case's edits, by file. The first edit of each only warms up. */
async function play({ project, env }, start, cases, more) {
  const turns = cases.flatMap((one) =>
    Array.from({ length: one.edits + 1 }, (_, n) => [
      () => project.write(one.file, one.text),
      call("edit", { path: one.file, edits: [{ oldText: one.oldText, newText: one.newText(n) }] }),
      () => assertFormatted(project, one, n),
    ]).flat(),
  );
  const options = { cwd: project.dir, turns, globalSettings: SETTINGS, timeoutMs: 900_000 };
  const { calls } = await start({ ...options, ...more, env: { ...env, ...more?.env } });
  const times = (file) => calls.filter(({ args }) => args.path === file).map(({ wallMs }) => wallMs);
  const medians = Object.fromEntries(cases.map(({ file }) => [file, median(times(file).slice(1))]));
  return { medians, first: calls[0].wallMs };
}

async function inPi(bench) {
  const ours = await play(bench, pi, bench.cases);
  const rows = [];
  // One Pi plays every case's first peer, and another every second one.
  for (const place of [0, 1]) {
    const peerOf = ({ peers }) => Object.entries(peers)[place];
    const cases = bench.cases.filter(peerOf);
    const BENCH_PEERS = JSON.stringify(Object.fromEntries(cases.map((one) => [one.file, peerOf(one)[1]])));
    const extensions = [path.join(ROOT, "bench/format/peer.mjs")];
    const theirs = await play(bench, barePi, cases, { extensions, env: { BENCH_PEERS } });
    const row = (one, input, ms, peerMs) => ({ interface: "Pi", input, ms, peer: peerOf(one)[0], peerMs });
    rows.push(row(cases[0], "first edit of a session", ours.first, theirs.first));
    rows.push(...cases.map((one) => row(one, one.input, ours.medians[one.file], theirs.medians[one.file])));
  }
  return rows;
}

async function outsidePi({ project, cases, options }) {
  runProgram("cargo", ["build", "--quiet", "--release", "-p", "toolrail-format", "--example", "time_format"]);
  const example = path.join(ROOT, "target/release/examples", `time_format${EXE}`);
  const rows = [];
  for (const one of cases) {
    const timed = (peer) => (n) => {
      project.write(one.file, edited(one, n));
      const started = performance.now();
      runPeer(peer, project.path(one.file), options);
      const ms = performance.now() - started;
      assertFormatted(project, one, n);
      return ms;
    };
    // A command keeps nothing warm, so its peer is the formatter's own command.
    const [peer, command] = Object.entries(one.peers)[0];
    const times = await sideBySide(Math.ceil(one.edits / 2), {
      ms: timed({ command: [BINARY, "format"] }),
      peerMs: timed(command),
    });
    rows.push({ interface: "CLI", input: one.input, peer, ...times });

    const texts = Array.from({ length: one.edits + 1 }, (_, n) => edited(one, n));
    const input = JSON.stringify({
      path: project.path(one.file),
      before: one.text,
      edited: texts,
      node: NODE,
    });
    const printed = execFileSync(example, { ...options, input, encoding: "utf8" });
    assertFormatted(project, one, one.edits);
    const ms = median(printed.trim().split("\n").slice(1).map(Number));
    const [warmPeer, warmCommand] = Object.entries(one.peers).at(-1);
    const { peerMs } = await sideBySide(one.edits, { peerMs: timed(warmCommand) });
    rows.push({ interface: "library", input: one.input, ms, peer: warmPeer, peerMs });
  }
  return rows;
}
