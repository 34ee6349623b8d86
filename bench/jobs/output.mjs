// The cutter: how much of a failure it keeps, beside Pi's tail and rtk, and its time and memory
// on large output, beside grep.
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { EXE, run as runProgram, TOOLS } from "../../scripts/lib.mjs";
import { BINARY, folder, ROOT } from "../../tests/support/index.mjs";
import { sideBySide, timeCommand } from "../measure.mjs";

const MB = 1 << 20;
const RTK = path.join(TOOLS, "rtk/bin", `rtk${EXE}`);
const EXAMPLE = path.join(ROOT, "target/release/examples", `cut_file${EXE}`);
const GREP = ["grep", "-ciE", "error|fail"];
const CUT = [BINARY, "cut", "--max-bytes", "{bytes}", "--command", "{command}", "--exit", "{exit}"];

/** rtk's filters that read a tool's plain output. The ids of that tool's cases start so too. */
const RTK_FILTERS = ["cargo-test", "pytest", "tsc", "vitest"];

export async function run({ corpus, quick }) {
  runProgram(process.execPath, ["scripts/setup.mjs", "rtk"]);
  runProgram("cargo", ["build", "-q", "--release", "-p", "toolrail-output", "--example", "cut_file"]);
  const { dir } = folder({});
  const env = {
    ...process.env,
    TMPDIR: dir,
    PI_CODING_AGENT_DIR: dir,
    HOME: dir,
    RTK_TELEMETRY_DISABLED: "1",
  };
  const logs = path.join(corpus, "logs");
  try {
    return [...recall(logs, { cwd: dir, env }), ...(await speed(logs, quick, { cwd: dir, env }))];
  } finally {
    fs.rmSync(dir, { recursive: true, force: true });
  }
}

function recall(logs, place) {
  const score = (input, corpus, name, bytes, filter) => {
    const args = [path.join(logs, "score.py"), "--json", corpus, String(bytes), ...filter];
    const total = JSON.parse(execFileSync("python3", args, { ...place, stdio: "pipe" }));
    return { job: "output", input, figure: name, value: describe(total) };
  };
  const cut = (...where) =>
    [8, 4].map((kb) => score(...where, `toolrail at ${kb} KB`, kb * 1024, ["--", ...CUT]));
  const corpora = [
    ["LogChunks (labelled by people)", path.join(logs, "logchunks-dev.tar.xz")],
    ["tool logs (model-labelled)", path.join(logs, "dev")],
  ];
  // rtk takes no budget, so it is given one that it cannot exceed.
  const rtk =
    (...where) =>
    (filter) =>
      score(...where, `rtk pipe -f ${filter}`, 10 * MB, ["--", RTK, "pipe", "-f", filter]);
  return [
    ...corpora.flatMap((where) => [
      ...cut(...where),
      score(...where, "toolrail at 50 KB", 50 * 1024, ["--", ...CUT]),
      score(...where, "Pi's tail at 50 KB", 50 * 1024, ["tail"]),
      rtk(...where)("log"),
    ]),
    ...RTK_FILTERS.flatMap((filter) => {
      const where = [`${filter} logs`, subset(path.join(logs, "dev"), filter, place.cwd)];
      return [cut(...where)[0], rtk(...where)(filter)];
    }),
  ];
}

function describe(total) {
  return [
    `recall ${total.recall.toFixed(3)}`,
    `${total.complete}/${total.failing} complete`,
    `median ${total.bytes_median} B`,
    total.passing > 0 && `${total.summary_kept}/${total.passing} summaries`,
    total.data > 0 && `${total.invented_lines} invented lines`,
    total.over_budget > 0 && `${total.over_budget} over budget`,
    total.filter_errors > 0 && `${total.filter_errors} errors`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** A corpus of the cases whose id starts with `prefix`. */
function subset(corpus, prefix, scratch) {
  const target = path.join(scratch, prefix);
  fs.cpSync(corpus, target, { recursive: true });
  const list = path.join(target, "cases.jsonl");
  const cases = fs.readFileSync(list, "utf8").trim().split("\n");
  fs.rmSync(list);
  fs.writeFileSync(list, cases.filter((line) => JSON.parse(line).id.startsWith(prefix)).join("\n"));
  return target;
}

async function speed(logs, quick, place) {
  const names = fs.readdirSync(path.join(logs, "dev")).filter((name) => name.endsWith(".log"));
  const real = Buffer.concat(names.map((name) => fs.readFileSync(path.join(logs, "dev", name))));
  const oneLine = Buffer.alloc(MB, "z");
  const distinct = () => Buffer.from(randomBytes(MB).toString("base64").replace(/.{76}/g, "$&\n"));
  const numbered = (line) => Buffer.from(Array.from({ length: 100_000 }, (_, n) => line(n)).join(""));
  const short = numbered((n) => `${n}\n`);
  const errors = numbered((n) => `src/${(n % 2000).toString(36)}.c:${n}: error: unknown type name\n`);
  const coloured = Buffer.from(real.toString().replace(/^.+$/gm, "\x1b[32m$&\x1b[0m"));
  const inputs = [
    ["a 200 KB log", 200 << 10, () => real],
    ["a 100 MB log", 100 * MB, () => real],
    ["100 MB, every line different", 100 * MB, distinct],
    ["100 MB of very short lines", 100 * MB, () => short],
    ["100 MB, an error on every line", 100 * MB, () => errors],
    ["100 MB in colour", 100 * MB, () => coloured],
    ["100 MB in one line", 100 * MB, () => oneLine],
    ...(quick ? [] : [["a 1 GB log", 1024 * MB, () => real]]),
  ];
  const file = path.join(place.cwd, "input.log");
  const withInput = (use) => {
    const input = fs.openSync(file);
    try {
      return use({ ...place, stdio: [input, "pipe", "pipe"], encoding: "utf8" });
    } finally {
      fs.closeSync(input);
    }
  };
  const rows = [];
  for (const [input, bytes, nextBlock] of inputs) {
    write(file, bytes, nextBlock);
    const times = await sideBySide(quick || bytes > 100 * MB ? 3 : 7, {
      grep: () => withInput((options) => timeCommand(GREP, { ...options, codes: [0, 1] })),
      CLI: () => withInput((options) => timeCommand([BINARY, "cut"], options)),
      library: () => parseFloat(spawnSync(EXAMPLE, [file]).stderr),
    });
    const peaks = withInput((options) =>
      [
        [BINARY, "cut"],
        [EXAMPLE, file],
      ].map((command) => peakMb(command, options)),
    );
    rows.push(
      ...["CLI", "library"].map((through) => {
        return {
          job: "output",
          interface: through,
          input,
          ms: times[through],
          peer: GREP.join(" "),
          peerMs: times.grep,
        };
      }),
      { job: "output", input, figure: "peak memory in MB: CLI, library", value: peaks.join(", ") },
    );
  }
  return rows;
}

function write(file, bytes, nextBlock) {
  const output = fs.openSync(file, "w");
  for (let left = bytes; left > 0;) left -= fs.writeSync(output, nextBlock().subarray(0, left));
  fs.fsyncSync(output);
  fs.closeSync(output);
}

/** Needs GNU time. */
function peakMb(command, options) {
  const { stderr, error } = spawnSync("time", ["-f", "%M", ...command], options);
  if (error) throw error;
  return Math.ceil(Number(stderr.trim().split("\n").at(-1)) / 1024);
}
