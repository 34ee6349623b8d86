// "Only the edit": seeded edits of real files in foreign styles, through `toolrail format`.
// EDITED_SEED picks other files and edits.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { run as runProgram } from "../../scripts/lib.mjs";
import { tryStyle } from "../edited/cases.mjs";
import { STYLES } from "../edited/languages.mjs";

const row = (input, figure, value) => ({ job: "format", input, figure, value });

function shareFormatted(verdicts) {
  const needed = verdicts.filter((verdict) => verdict.needed);
  const done = needed.filter((verdict) => verdict.formatted).length;
  return `${((100 * done) / needed.length).toFixed(1)}% (${done} of ${needed.length} that needed it)`;
}

export async function run({ quick }) {
  runProgram(process.execPath, ["scripts/setup.mjs", "formatters", "edited"]);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "toolrail-edited-"));
  try {
    const results = STYLES.map((style, index) => {
      const folder = path.join(scratch, String(index));
      const { legacy, clean } = tryStyle(folder, style, quick ? 8 : 32, process.env.EDITED_SEED ?? "1");
      return { style, verdicts: legacy.map((it) => it.verdict), clean };
    });
    const [verdicts, clean] = ["verdicts", "clean"].map((key) => results.flatMap((result) => result[key]));
    const total = (key) => verdicts.reduce((sum, verdict) => sum + verdict[key], 0);
    const input = `${verdicts.length} edits of files that were not clean`;
    return [
      row(input, "lines changed outside the edited statements", total("outside")),
      row(input, "lines misindented", total("misindented")),
      row(input, "files whose meaning changed", total("meaning")),
      row(input, "edits formatted", shareFormatted(verdicts)),
      ...results.map((it) =>
        row(
          `${it.style.language.formatter}: ${it.style.name}`,
          "edits formatted",
          shareFormatted(it.verdicts),
        ),
      ),
      row(
        `${clean.length} edits of clean files`,
        "stored as the CLI leaves them",
        clean.filter(Boolean).length,
      ),
    ];
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
