// Puts the formatters that are not on npm into bin/, with the package managers that this machine has.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { EXE } from "../../../scripts/lib.mjs";

/** Each program's package, by package manager. */
const PACKAGES = {
  ruff: { pip: "ruff==0.17.8", conda: "ruff", brew: "ruff" },
  black: { pip: "black==26.12.0", conda: "black", brew: "black", apt: "black" },
  yapf: { pip: "yapf==0.43.0", conda: "yapf", brew: "yapf" },
  gofmt: { conda: "go-nocgo", brew: "go", apt: "golang-go" },
  "clang-format": { conda: "clang-format", brew: "clang-format", apt: "clang-format" },
  shfmt: { conda: "go-shfmt", brew: "shfmt", apt: "shfmt" },
};

const SYSTEM = (process.env.PATH ?? "").split(path.delimiter);
const VENV = path.resolve("venv", EXE ? "Scripts" : "bin");
const find = (program, dirs) =>
  dirs.map((dir) => path.join(dir, program + EXE)).find((file) => fs.existsSync(file));
const succeeds = (program, ...args) =>
  spawnSync(program, args, { stdio: ["ignore", "ignore", "inherit"] }).status === 0;
const asRoot = (...command) =>
  process.getuid?.() === 0 ? succeeds(...command) : succeeds("sudo", "-n", ...command);

/** Those that install into this folder come first. */
const MANAGERS = {
  pip: {
    dirs: [VENV],
    install: (names) =>
      ["python3", "python"].some((python) => succeeds(python, "-m", "venv", "venv")) &&
      succeeds(path.join(VENV, "pip"), "install", "--disable-pip-version-check", ...names),
  },
  conda: {
    dirs: [path.resolve("conda/bin")],
    install: (names) =>
      ["micromamba", "mamba", "conda"].some((conda) =>
        succeeds(
          conda,
          "create",
          "-y",
          "-p",
          path.resolve("conda"),
          "--override-channels",
          "-c",
          "conda-forge",
          ...names,
        ),
      ),
  },
  brew: { dirs: SYSTEM, install: (names) => succeeds("brew", "install", ...names) },
  apt: {
    dirs: SYSTEM,
    install: (names) =>
      find("apt-get", SYSTEM) &&
      asRoot("apt-get", "update") &&
      asRoot("apt-get", "install", "-y", "--no-install-recommends", ...names),
  },
};

fs.rmSync("bin", { recursive: true, force: true });
fs.mkdirSync("bin");
let missing = Object.keys(PACKAGES);

function linkFrom(dirs, programs) {
  for (const program of programs) {
    const file = find(program, dirs);
    if (file) fs.symlinkSync(file, path.join("bin", program + EXE));
  }
  missing = missing.filter((program) => !find(program, ["bin"]));
}

for (const [manager, { dirs, install }] of Object.entries(MANAGERS)) {
  linkFrom(dirs, missing);
  const names = missing.flatMap((program) => PACKAGES[program][manager] ?? []);
  if (names.length > 0 && install(names)) linkFrom(dirs, missing);
}
if (missing.length > 0) {
  console.error(
    `The tests need ${missing.join(", ")}. Put them on PATH, or install micromamba, and run this again.`,
  );
  process.exit(1);
}
