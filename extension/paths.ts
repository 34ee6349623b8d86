// Paths as Pi's tools read them. Pi does not export its resolver.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const WINDOWS = process.platform === "win32";

/** The file that `write` would create. */
export function resolveAsPi(given: string, cwd: string): string {
  if (given.startsWith("file://")) return fileURLToPath(given);
  const native = WINDOWS ? given.replace(/^\/(?:mnt\/|cygdrive\/)?([a-z])(?:\/|$)/i, "$1:/") : given;
  const inHome = native === "~" || native.startsWith("~/") || native.startsWith(`~${path.sep}`);
  return inHome ? path.join(os.homedir(), native.slice(1)) : path.resolve(cwd, native);
}

/** The file that `edit` would find, which may be spelled as macOS spells names. */
export function findAsPi(given: string, cwd: string): string {
  const written = given.startsWith("file://") ? fileURLToPath(given) : given;
  const plainSpaces = written.replace(/[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g, " ");
  const candidates = [written, plainSpaces].flatMap(spellings).map((spelling) => resolveAsPi(spelling, cwd));
  return candidates.find(fs.existsSync) ?? resolveAsPi(written, cwd);
}

function spellings(name: string): string[] {
  const decomposed = name.normalize("NFD");
  const curly = [name, decomposed].map((form) => form.replaceAll("'", "\u2019"));
  return [name, name.replace(/ (AM|PM)\./gi, "\u202F$1."), decomposed, ...curly];
}
