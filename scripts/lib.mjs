// What the scripts share: the checkout's folders, and running a program to its end.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
export const TOOLS = path.join(ROOT, ".tools");
export const TARGET = path.join(ROOT, "target");
export const EXE = process.platform === "win32" ? ".exe" : "";
export const BUILT_BINARY = path.join(TARGET, "release", `toolrail${EXE}`);
export const PACKED_BINARY = path.join(ROOT, "bin", `${process.platform}-${process.arch}`, `toolrail${EXE}`);

/** A Node that can run Pi: the one that setup installed, else this one. */
export function modernNode() {
  const installed = path.join(TOOLS, "node/node_modules/runtime/bin", `node${EXE}`);
  return fs.existsSync(installed) ? installed : process.execPath;
}

/**
 * Runs a program with its output on ours, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {string} [cwd]
 * @param {NodeJS.ProcessEnv} [env]
 */
export function run(program, args, cwd = ROOT, env = {}) {
  execFileSync(program, args, { cwd, stdio: "inherit", env: { ...process.env, ...env } });
}

/**
 * On Windows `npm` is a batch file, so its script is run directly where npm names it.
 * @param {string[]} args
 * @param {string} [cwd]
 */
export function npm(args, cwd) {
  const script = process.env.npm_execpath;
  if (script?.endsWith("npm-cli.js")) run(process.execPath, [script, ...args], cwd);
  else run("npm", args, cwd);
}

/** Builds the release binary where the extension looks for it. */
export function buildBinary() {
  run("cargo", ["build", "--release", "--locked", "-p", "toolrail", "--target-dir", TARGET]);
}
