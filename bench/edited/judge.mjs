// Judges a stored file by its parser's outline and the formatter's own output, without toolrail.
import { createRequire } from "node:module";
import path from "node:path";
import { indentOf, wholeLines } from "./edits.mjs";
import { SOURCES } from "./languages.mjs";

const linesOf = (text) => text.split(/\r?\n/);
const rawLinesOf = (text) => text.split(/(?<=\n)/);

/**
 * `edited`, `stored` and `formatted` (the whole file, by the CLI) are each { text, outline }.
 * An edit is `needed` if the formatter would change one of its places.
 */
export function judge({ style, places, edited, stored, formatted }) {
  const mayChange = places.map((place) => linesThatMayChange(place, edited));
  const outside = changedOutside(edited.text, stored.text, mayChange);
  if (stored.outline?.meaning !== edited.outline.meaning) {
    return { outside, misindented: 0, meaning: 1, needed: true, formatted: false };
  }
  const named = places.filter((place) => place.name);
  const faults = named.flatMap((place) =>
    place.indent === undefined
      ? misindentedAround(place, edited, stored, style)
      : misindentedNew(place, stored, formatted, style),
  );
  return {
    outside,
    misindented: faults.length,
    meaning: 0,
    needed: !named.every((place) => isFormatted(place, edited, formatted)),
    formatted: named.every((place) => isFormatted(place, stored, formatted)),
  };
}

/** A new statement or a deletion is its own lines; an altered line is in the smallest statement around it. */
function statementAround(place, { statements }) {
  if (!place.name || place.indent !== undefined) return place;
  const around = statements.filter(({ start, end }) => start <= place.start && place.start < end);
  // Of those that start or end on the line itself, it is the largest.
  const size = ({ start, end }) => end - start;
  const bounded = around.filter(({ start, end }) => start === place.start || end === place.end);
  return bounded.toSorted((a, b) => size(b) - size(a))[0] ?? around.toSorted((a, b) => size(a) - size(b))[0];
}

/** The lines of the edited statement, less those of the untouched statements inside it. */
function linesThatMayChange(place, { text, outline }) {
  const has = ({ start, end }, line) => start <= line && line < end;
  const statement = statementAround(place, outline);
  const others = wholeLines({ lines: linesOf(text), outline }).filter(
    (it) => statement !== place && it.start > statement.start && !has(it, place.start),
  );
  return (line) => has(statement, line) && !others.some((it) => has(it, line));
}

function changedOutside(edited, stored, mayChange) {
  const lines = rawLinesOf(edited);
  const isInside = (line) => mayChange.some((has) => has(line));
  const kept = [""];
  lines.forEach((line, at) => (isInside(at) ? kept.push("") : (kept[kept.length - 1] += line)));
  if (kept.length === 1 ? stored === edited : holdsInOrder(stored, kept)) return 0;
  const { diffArrays } = createRequire(path.join(SOURCES, "package.json"))("diff");
  const others = lines.filter((_, at) => !isInside(at));
  const lost = diffArrays(others, rawLinesOf(stored)).filter((part) => part.removed);
  return Math.max(1, lost.flatMap((part) => part.value).length);
}

function holdsInOrder(text, parts) {
  let at = 0;
  for (const part of parts) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.startsWith(parts[0]) && text.endsWith(parts.at(-1));
}

/** The lines of a place in one version of the file: its new statement, or those with its name. */
function find(place, { text, outline }) {
  const lines = linesOf(text);
  const [first, last] = ["findIndex", "findLastIndex"].map((it) =>
    lines[it]((line) => line.includes(place.name)),
  );
  let [start, end] = [first, last + 1];
  const statement = statementAround({ name: place.name, start, end: start + 1 }, outline);
  if (place.indent !== undefined) {
    const own = outline.statements.filter((it) => it.start <= first && last < it.end);
    const nearest = Math.max(...own.map((it) => it.start));
    [start, end] = [nearest, Math.max(...own.filter((it) => it.start === nearest).map((it) => it.end))];
  }
  const inString = new Set(outline.strings);
  const found = lines.slice(start, end).map((line, at) => ({ line, inString: inString.has(start + at) }));
  return { found, start, lines, statement };
}

/** Whether a place reads as in the formatter's output, indentation apart. */
function isFormatted(place, version, formatted) {
  const [ours, theirs] = [version, formatted].map((it) => find(place, it));
  const [text, wanted] = [ours, theirs].map(({ found }) => found.map(({ line }) => line.trim()).join("\n"));
  // The formatter may put a statement on the line of its header, which is not the edit's to change.
  const isWhole = wholeLines({ lines: ours.lines, outline: version.outline }).some(
    ({ start, end }) => start === ours.start && end === start + ours.found.length,
  );
  return text === wanted || (isWhole && wanted.includes(text));
}

/** Each line of a new statement must be as many of the file's steps in as the formatter has it. */
function misindentedNew(place, stored, formatted, style) {
  const [ours, theirs] = [stored, formatted].map((it) => find(place, it).found);
  if (!isFormatted(place, stored, formatted)) return [];
  const base = indentOf(theirs[0].line).length;
  return ours.filter(({ line, inString }, at) => {
    if (inString || line.trim() === "") return false;
    const columns = indentOf(theirs[at].line).length - base;
    const { length } = style.language.step;
    const inner = columns % length ? " ".repeat(columns % length) : "";
    return indentOf(line) !== place.indent + style.step.repeat(columns / length) + inner;
  });
}

/**
 * An altered statement starts where it did. Each changed line in it is whole steps in from there,
 * or from where the altered line was.
 */
function misindentedAround(place, edited, stored, style) {
  const [was, now] = [edited, stored].map((it) => find(place, it));
  const old = new Set(was.lines);
  const inString = new Set(stored.outline.strings);
  const bases = [was.statement.start, place.start].map((line) => indentOf(was.lines[line]));
  const steps = new RegExp(`^(${bases.join("|")})(${style.step})*( \\*|\\S)`);
  const written = (line, at) => !old.has(line) && !inString.has(now.statement.start + at) && line !== "";
  const lines = now.lines.slice(now.statement.start, now.statement.end);
  const faults = lines.filter((line, at) => written(line, at) && !steps.test(line));
  const moved = now.statement.start === was.statement.start && indentOf(lines[0]) !== bases[0];
  return moved ? [lines[0], ...faults] : faults;
}
