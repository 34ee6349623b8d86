// What differs between operating systems about processes.
import { spawnSync } from "node:child_process";
import fs from "node:fs";

const WINDOWS = process.platform === "win32";

/** A session of its own keeps the terminal's signals from the sidecar. */
export const DETACHED = !WINDOWS;

/** Kills a process and all that it started. */
export function killTree(pid: number): void {
  try {
    if (WINDOWS) spawnSync("taskkill", ["/T", "/F", "/PID", String(pid)], { windowsHide: true });
    else process.kill(-pid, "SIGKILL");
  } catch {
    // It is gone already.
  }
}

/** The process groups in a session, which a program such as `timeout` adds to. Only Linux lists them. */
export function groupsInSession(leader: number): number[] {
  if (!fs.existsSync("/proc/self/stat")) return [];
  const pids = fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    try {
      const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
      // After the name in parentheses come the state, the parent, the group and the session.
      const [, , group, session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      return Number(session) === leader ? [Number(group)] : [];
    } catch {
      return [];
    }
  });
}
