// What the end-to-end tests, the demo and the benchmarks share: the real Pi with toolrail loaded,
// and throwaway projects.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { BUILT_BINARY, modernNode, ROOT, TOOLS } from "../../scripts/lib.mjs";
import { runPi } from "./pi-driver.mjs";

export { call, prompt, say } from "./pi-driver.mjs";
export { ROOT };

export const NODE = modernNode();
export const PI = path.join(ROOT, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
export const BINARY = process.env.TOOLRAIL_BIN ?? BUILT_BINARY;

// Pi gets a fresh home, in which rustup would find no toolchain.
export const RUST_HOMES = {
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(os.homedir(), ".rustup"),
  CARGO_HOME: process.env.CARGO_HOME ?? path.join(os.homedir(), ".cargo"),
};

/** Pi without toolrail. Takes the options of `runPi`. */
export const barePi = (options) =>
  runPi({ pi: PI, node: NODE, ...options, env: { ...RUST_HOMES, ...options.env } });

/** Pi with this checkout as a package. Fails if a hook threw, which Pi itself only reports. */
export async function pi(options) {
  const packages = [ROOT, ...(options.packages ?? [])];
  const run = await barePi({ ...options, packages, env: { TOOLRAIL_BIN: BINARY, ...options.env } });
  assert.deepEqual(run.extensionErrors, []);
  return run;
}

/** Runs `pi -p`, for the `host` option. Resolves with what it printed. */
export function printMode({ cwd, home, agentDir, tmp }, message) {
  const args = [PI, "-p", "--no-session", "--offline", "--model", "scripted/script", message];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: tmp,
    PI_CODING_AGENT_DIR: agentDir,
    TOOLRAIL_BIN: BINARY,
  };
  const running = promisify(execFile)(NODE, args, { cwd, env, timeout: 60_000 });
  running.child.stdin.end();
  return running;
}

/** The real path of something that `npm run setup` put below .tools/. */
export function tool(relative) {
  const file = path.join(TOOLS, relative);
  assert.ok(fs.existsSync(file), `.tools/${relative} is missing: run \`npm run setup\``);
  return fs.realpathSync(file);
}

const folders = [];
process.once("exit", () => folders.forEach((dir) => fs.rmSync(dir, { recursive: true, force: true })));

/** A temporary folder that holds `files` (name to text) until this process exits. */
export function folder(files = {}) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "toolrail-test-")));
  folders.push(dir);
  const place = (name) => {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    return path.join(dir, name);
  };
  const self = {
    dir,
    path: (name) => path.join(dir, name),
    read: (name) => fs.readFileSync(path.join(dir, name), "utf8"),
    write: (name, text, mode) => fs.writeFileSync(place(name), text, { mode }),
    link: (name, target) => fs.symlinkSync(target, place(name)),
    git: (...args) =>
      execFileSync("git", args, {
        cwd: dir,
        encoding: "utf8",
        env: { ...process.env, GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: "1" },
      }),
  };
  for (const [name, text] of Object.entries(files)) self.write(name, text);
  return self;
}

/** The Pi package as just installed, without a binary. */
export function packageCopy() {
  const copy = folder();
  for (const name of ["package.json", "extension", "skills"])
    fs.cpSync(path.join(ROOT, name), copy.path(name), { recursive: true });
  return copy;
}

/**
 * A git repository with `files` committed. `packages` (name to folder) are linked into its
 * ignored node_modules.
 */
export function repository(files = {}, packages = {}) {
  const project = folder(files);
  project.git("init", "-q", "--template=", "-b", "main");
  project.git("config", "user.name", "test");
  project.git("config", "user.email", "test@example.invalid");
  project.write(".git/info/exclude", "node_modules\n.venv\n.pi\n");
  for (const [name, target] of Object.entries(packages)) project.link(`node_modules/${name}`, target);
  project.git("add", "-A");
  project.git("commit", "-q", "--allow-empty", "-m", "chore: start");
  return project;
}

/** The folder of one of this checkout's own dev dependencies, such as typescript or prettier. */
export const devPackage = (name) => fs.realpathSync(path.join(ROOT, "node_modules", name));
