// Fetches the Python and Rust sources, and builds the Rust parser.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { run } from "../../../scripts/lib.mjs";

const PYTHON = ["docutils==0.20.1", "pyasn1==0.5.1", "pycparser==2.21"];
const CRATES = ["regex-syntax", "semver", "serde_json", "textwrap", "walkdir"];

run("python3", ["-m", "pip", "install", "-q", "--no-compile", "--upgrade", "-t", "python", ...PYTHON], ".");
run("cargo", ["build", "--quiet", "--locked", "--target-dir", "target"], ".");
const metadata = execFileSync("cargo", ["metadata", "--locked", "--all-features", "--format-version=1"]);
for (const { name, manifest_path } of JSON.parse(metadata).packages) {
  if (!CRATES.includes(name)) continue;
  fs.cpSync(path.join(path.dirname(manifest_path), "src"), path.join("rust", name), { recursive: true });
}
