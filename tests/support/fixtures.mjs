// Projects and settings that several test files use.
import { call, devPackage, repository } from "./index.mjs";

export const TSCONFIG = JSON.stringify({
  compilerOptions: { strict: true, noEmit: true, types: [], lib: ["es2022"], skipLibCheck: true },
});

/** Lets every check finish within its edit, however busy the machine is. */
export const PATIENT = { typeCheck: { waitMs: 60_000 } };

/** A repository with TypeScript and Prettier installed and set up. */
export const typescriptProject = (files = {}) =>
  repository(
    { "tsconfig.json": TSCONFIG, ".prettierrc": "{}\n", ...files },
    { typescript: devPackage("typescript"), prettier: devPackage("prettier") },
  );

/** A formatter definition that runs a shell script with the file as `$1`. */
export const scriptFormatter = (script, extension = ".txt") => ({
  command: "sh",
  args: ["-c", script, "sh", "$FILE"],
  files: { extensions: [extension] },
});

export const UPPERCASE = 'text=$(tr a-z A-Z < "$1"); printf "%s\\n" "$text" > "$1"';

export const bash = (command, timeout) => call("bash", { command, timeout });
export const write = (path, content) => call("write", { path, content });
export const edit = (path, oldText, newText) => call("edit", { path, edits: [{ oldText, newText }] });

export const warnings = (run) =>
  run.notifications.filter(({ type }) => type === "warning").map(({ message }) => message);
