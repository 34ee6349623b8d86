// Looking at the processes that a test started.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

function running() {
  const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,rss=,stat=,args="], { encoding: "utf8" });
  return [...table.matchAll(/^ *(\d+) +(\d+) +(\d+) +([^Z\s]\S*) +(.*)$/gm)].map(
    ([, pid, parent, kb, , command]) => ({
      pid: Number(pid),
      parent: Number(parent),
      kb: Number(kb),
      command,
    }),
  );
}

export function descendants(pid, all = running()) {
  return all
    .filter(({ parent }) => parent === pid)
    .flatMap((child) => [child, ...descendants(child.pid, all)]);
}

export const sidecarOf = (piPid) => descendants(piPid).find(({ command }) => command.endsWith(" serve"));

/** Those of `processes` that still run after up to `ms`. */
export async function survivors(processes, ms = 5000) {
  const left = () => running().filter(({ pid }) => processes.some((process) => process.pid === pid));
  for (const end = Date.now() + ms; left().length > 0 && Date.now() < end;) await sleep(50);
  return left();
}

/** Resolves once `file` exists, which is how a scripted formatter says that it is running. */
export async function appearanceOf(file) {
  for (const end = Date.now() + 30_000; !fs.existsSync(file); await sleep(10)) {
    if (Date.now() > end) throw new Error(`${file} never appeared`);
  }
}
