// What differs between operating systems about processes.
import { spawnSync } from "node:child_process";

const WINDOWS = process.platform === "win32";

/** A process group of its own keeps the terminal's signals from the sidecar. */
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
