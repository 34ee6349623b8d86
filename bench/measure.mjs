// What every benchmark shares. A benchmark module exports `run(options)`, which returns rows:
//
//   { job, interface: "Pi" | "CLI" | "library", input, ms, peer?, peerMs? }   a timing
//   { job, input, figure, value }                                             any other figure
//
// `options` is { corpus, quick }: the corpus folder, and whether to take few samples.
import { spawnSync } from "node:child_process";

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.length >> 1;
  return sorted.length % 2 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2;
}

/** Wall time of one run in ms. Throws unless the exit code is among `codes`. */
export function timeCommand([program, ...args], { codes = [0], ...options } = {}) {
  const started = performance.now();
  const ran = spawnSync(program, args, { maxBuffer: 1 << 28, ...options });
  const ms = performance.now() - started;
  if (!codes.includes(ran.status))
    throw new Error(`${program} ended with ${ran.error ?? ran.status}: ${ran.stderr}`);
  return ms;
}

/** The median of each named function's results. They take turns, so load hits them alike. */
export async function sideBySide(rounds, contenders) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries(contenders)) times[name].push(await measure(round));
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}
