// Makes the edits for one style, runs `toolrail format` on them, and judges what it stored.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { timeCommand } from "../measure.mjs";
import { BINARY } from "../../tests/support/index.mjs";
import { makeEdit, picker } from "./edits.mjs";
import { judge } from "./judge.mjs";
import { FORMATTERS, SOURCES } from "./languages.mjs";

const FILES_PER_STYLE = 12;

/** A git repository in `folder` that is set up for the language's formatter. */
export function makeProject(folder, language) {
  fs.mkdirSync(folder, { recursive: true });
  const files = { ...language.project, ".gitignore": "node_modules\n" };
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  fs.symlinkSync(path.join(FORMATTERS, "node_modules"), path.join(folder, "node_modules"), "junction");
  execFileSync("git", ["init", "-q"], { cwd: folder });
}

/** Commits each case's `before`, writes its `text`, and returns what `toolrail format` makes of it. */
export function formatEdits(folder, { extension }, cases) {
  const names = cases.map((_, index) => `case${index}${extension}`);
  const write = (version) =>
    names.forEach((name, index) => fs.writeFileSync(path.join(folder, name), cases[index][version]));
  const person = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"];
  const git = (...args) =>
    execFileSync("git", [...person, "-c", "core.autocrlf=false", ...args], { cwd: folder });
  write("before");
  git("add", ...names);
  git("commit", "-q", "--no-verify", "--allow-empty", "-m", "chore: start");
  write("text");
  const PATH = [path.join(FORMATTERS, "bin"), process.env.PATH].join(path.delimiter);
  timeCommand([BINARY, "format", ...names], { cwd: folder, env: { ...process.env, PATH }, codes: [0, 1] });
  return names.map((name) => fs.readFileSync(path.join(folder, name), "utf8"));
}

function readSources({ from, language }, pick) {
  const folder = path.resolve(SOURCES, from);
  const texts = fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(language.extension) && !name.endsWith(".d.ts"))
    .toSorted()
    .map((name) => fs.readFileSync(path.join(folder, name), "utf8").replaceAll("\r\n", "\n"))
    .filter((text) => text.length > 1200 && text.length < 30_000);
  return [...new Set(Array.from({ length: FILES_PER_STYLE }, () => pick(texts)))];
}

function parse(language, texts) {
  const outlines = language.outline(texts);
  return texts.map((text, index) => ({ text, lines: text.split("\n"), outline: outlines[index] }));
}

/** `count` edits that parse. With `crlf`, every fifth is of a file with CRLF endings. */
function makeCases(style, texts, count, pick, crlf) {
  const files = parse(style.language, texts).filter((file) => file.outline);
  const cases = [];
  for (let round = 0; cases.length < count && round < 100; round++) {
    const drafts = Array.from({ length: count }, (_, index) => index)
      .filter((index) => !cases.some((it) => it.index === index))
      .flatMap((index) => {
        const file = pick(files);
        const edit = makeEdit(index, { file, others: files.filter((it) => it !== file), style, pick });
        const ending = crlf && index % 5 === 4 ? "\r\n" : "\n";
        return edit ? { index, ...edit, before: file.lines.join(ending), text: edit.lines.join(ending) } : [];
      });
    const outlines = style.language.outline(drafts.map((it) => it.text));
    cases.push(...drafts.map((it, at) => ({ ...it, outline: outlines[at] })).filter((it) => it.outline));
  }
  return cases;
}

/** The verdicts on `count` edits of files that are not clean, and on a quarter as many of clean ones. */
export function tryStyle(folder, style, count, seed) {
  const { language } = style;
  const pick = picker(`${seed} ${style.name}`);
  const format = (texts, options) => language.format(folder, texts, options);
  makeProject(folder, language);

  const sources = readSources(style, pick);
  const styled = style.restyle ? format(sources, style.restyle) : sources;
  const cleaned = format(styled);
  const unclean = styled.filter((text, index) => text !== cleaned[index]);
  const settled = format(cleaned).filter((text, index) => text === cleaned[index]);
  const legacy = makeCases(style, unclean, count, pick, true);
  const clean = makeCases({ ...style, step: language.step }, settled, count / 4, pick, false);

  const all = [...legacy, ...clean];
  const stored = parse(language, formatEdits(folder, language, all));
  const formatted = parse(language, format(all.map((it) => it.text)));
  return {
    legacy: legacy.map((edited, at) => {
      const versions = { edited, stored: stored[at], formatted: formatted[at] };
      return { ...versions, verdict: judge({ style, places: edited.places, ...versions }) };
    }),
    clean: clean.map((_, at) => stored[legacy.length + at].text === formatted[legacy.length + at].text),
  };
}
