// The least that formatting after an edit can be: a Pi extension that runs the command in
// $BENCH_PEERS for the file, and reports nothing.
import { execFileSync } from "node:child_process";
import fs from "node:fs";

export function runPeer({ command: [program, ...args], stdin }, file, options = {}) {
  const input = stdin ? fs.readFileSync(file) : "";
  const output = execFileSync(program, [...args, file], { input, ...options });
  if (stdin) fs.writeFileSync(file, output);
}

export default function formatAfterEdit(pi) {
  const peers = JSON.parse(process.env.BENCH_PEERS);
  pi.on("tool_result", ({ input }) => runPeer(peers[input.path], input.path));
}
