// Where this package's own files are.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = path.dirname(path.dirname(fileURLToPath(import.meta.url)));

/** The binary's path, or what the person can do about its absence. */
export function findBinary(): { path: string } | { advice: string } {
  const chosen = process.env.TOOLRAIL_BIN;
  if (chosen) {
    if (fs.existsSync(chosen)) return { path: path.resolve(chosen) };
    return {
      advice: `TOOLRAIL_BIN is set to ${chosen}, which does not exist. Correct or unset it, then restart Pi.`,
    };
  }
  const name = process.platform === "win32" ? "toolrail.exe" : "toolrail";
  const platform = `${process.platform}-${process.arch}`;
  const found = [path.join(ROOT, "bin", platform, name), path.join(ROOT, "target", "release", name)].find(
    fs.existsSync,
  );
  if (found) return { path: found };
  return {
    advice:
      `there is no binary for ${platform}. With Rust installed, run \`cargo build --release\` in ${ROOT}, ` +
      "then /reload. Or set TOOLRAIL_BIN to a toolrail binary.",
  };
}
