// Each way to install toolrail, away from the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { bash, edit, PATIENT, typescriptProject, warnings } from "../support/fixtures.mjs";
import { barePi, folder, NODE, packageCopy, PI, repository, ROOT, RUST_HOMES } from "../support/index.mjs";

// The builds here only have to work, so they are unoptimised and share what they compile.
const QUICK_BUILD = {
  CARGO_BUILD_BUILD_DIR: path.join(ROOT, "target/install-tests"),
  CARGO_PROFILE_RELEASE_OPT_LEVEL: "0",
  CARGO_PROFILE_RELEASE_LTO: "off",
};

const run = (program, args, { env, ...options } = {}) =>
  execFileSync(program, args, {
    encoding: "utf8",
    stdio: "pipe",
    ...options,
    env: { ...process.env, ...QUICK_BUILD, ...env },
  });

/** A new repository that holds the checkout's files, as a user's clone would. */
function freshCopy() {
  const copy = repository();
  const ignored = [".git", ".tools", "bin", "node_modules", "target"];
  for (const name of fs.readdirSync(ROOT).filter((name) => !ignored.includes(name))) {
    fs.cpSync(path.join(ROOT, name), copy.path(name), {
      recursive: true,
      filter: (file) => path.basename(file) !== "target",
    });
  }
  copy.git("add", "-A");
  copy.git("commit", "-qm", "feat: everything");
  return copy;
}

function piInstall(source, env) {
  const home = folder();
  run(NODE, [PI, "install", source], {
    cwd: home.dir,
    env: { ...RUST_HOMES, PI_CODING_AGENT_DIR: home.path(".pi/agent"), ...env },
  });
  return home.dir;
}

async function assertAllFiveJobsWork(home) {
  const project = typescriptProject({ "a.ts": "export const a: number = 1;\n" });
  const turns = [edit("a.ts", "1", "'1'"), bash("git commit -am wip"), bash("seq 100000")];
  const played = await barePi({ home, cwd: project.dir, globalSettings: PATIENT, turns });
  const [edited, commit, long] = played.calls;
  assert.deepEqual(played.extensionErrors, []);
  assert.match(edited.text, /Formatted by prettier[^]*a\.ts\(1,14\): error TS2322/);
  assert.match(commit.text, /toolrail[^]*"wip"/);
  assert.match(long.text, /^Exit code 0 · [^]*not shown[^]*100000/);
}

let source;
before(() => (source = freshCopy()));

test("the packed tarball works with install scripts off", async () => {
  const packed = folder();
  run("npm", ["pack", "--pack-destination", packed.dir], { cwd: source.dir });
  assert.ok(!fs.existsSync(source.path("bin")));
  const tarball = packed.path(fs.readdirSync(packed.dir)[0]);
  await assertAllFiveJobsWork(
    piInstall(`npm:pi-toolrail@file:${tarball}`, { npm_config_ignore_scripts: "true" }),
  );
});

test("an install from git builds the binary", async () => {
  const server = folder();
  server.git("clone", "-q", "--bare", source.dir, "owner/toolrail");
  const home = piInstall("git:git.example.invalid/owner/toolrail", {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${pathToFileURL(server.dir)}/.insteadOf`,
    GIT_CONFIG_VALUE_0: "https://git.example.invalid/",
  });
  await assertAllFiveJobsWork(home);
});

test("cargo install gives the CLI, from a path and from git", () => {
  const { version } = JSON.parse(source.read("package.json"));
  for (const from of [
    ["--path", source.path("crates/toolrail")],
    ["--git", pathToFileURL(source.dir).href, "toolrail"],
  ]) {
    const root = folder();
    run("cargo", ["install", "--locked", "--root", root.dir, ...from]);
    assert.equal(run(root.path("bin/toolrail"), ["--version"]), `toolrail ${version}\n`);
  }
});

test("without a binary the person is told what to do, and Pi works as before", async () => {
  const played = await barePi({ packages: [packageCopy().dir], turns: [bash("echo one"), bash("echo two")] });
  assert.deepEqual(
    played.calls.map(({ text }) => text),
    ["one\n", "two\n"],
  );
  assert.equal(warnings(played).length, 1);
  assert.match(warnings(played)[0], /no binary.*cargo build --release/);
});
