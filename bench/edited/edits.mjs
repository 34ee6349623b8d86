// Seeded edits of the kinds that an agent makes, written carelessly.
import { createHash } from "node:crypto";

export const indentOf = (line) => line.match(/^[ \t]*/)[0];

/** Gives a function that picks one item of a list, the same ones for the same seed. */
export function picker(seed) {
  let count = 0;
  return (items) =>
    items[createHash("md5").update(`${seed} ${count++}`).digest().readUInt32BE() % items.length];
}

/** Statements that have their lines to themselves. */
export const wholeLines = ({ lines, outline }) =>
  outline.statements.filter(
    ({ start, end, column, endColumn }) =>
      column === indentOf(lines[start]).length && lines[end - 1].slice(endColumn).trim() === "",
  );

const sites = (file) => wholeLines(file).filter(({ start, end, movable }) => movable && end - start <= 20);
const NAME =
  /(?<![\w$'"`\\#@])(?!(?:function|catch|while|switch|return|super|import|this|self|pub|async|for|not|and|elif|assert|except|typeof|crate)\b)[a-z]\w{2,}(?=[(.,)])/g;

/** A snippet's `→` is one level, and a line with `¶` is inside a string. */
function insert(snippets, replaces) {
  return ({ file, style, name, pick }) => {
    const site = pick(sites(file));
    if (!site) return undefined;
    const indent = indentOf(file.lines[site.start]);
    // In Python only the inner levels can be wrong.
    const outer = style.language.extension === ".py" ? indent : pick([indent, indent, "  ", "\t\t\t", ""]);
    const step = pick([style.step, style.language.step]);
    const lines = pick(style.language[snippets]).map((line) =>
      line.startsWith("¶") ? line.slice(1) : outer + line.replaceAll("→", step).replaceAll("NAME", name),
    );
    return { start: site.start, end: replaces ? site.end : site.start, lines, indent, name };
  };
}

/** Each gives { start, end, lines } to splice in, and the `indent` of a new statement. */
const PLACES = {
  insertion: insert("snippets", false),
  replacement: insert("snippets", true),
  "multi-line string": insert("strings", false),

  /** Any line of any statement, headers and continuation lines too. */
  alteration({ file, name, pick }) {
    const inString = new Set(file.outline.strings);
    const spots = file.lines.flatMap((line, start) => {
      if (inString.has(start) || /^\s*\*/.test(line)) return [];
      if (!file.outline.statements.some((it) => it.start <= start && start < it.end)) return [];
      return [...line.split(/["'`#/]/)[0].matchAll(NAME)].map((match) => ({ start, match }));
    });
    const spot = pick(spots);
    if (!spot) return undefined;
    const { start, match } = spot;
    const line = file.lines[start];
    const longer = name + pick(["", "_with_a_name_that_is_rather_long"]);
    const head = line.slice(0, match.index).replace(/(?<=\w) = /, "=");
    const tail = line.slice(match.index + match[0].length).replace(/^[(,]/, "$&  ");
    return { start, end: start + 1, lines: [head + longer + tail], name };
  },

  /** A real statement from another file. */
  paste({ file, others, name, pick }) {
    const donor = pick(others);
    const has = (it) => (line) => it.start <= line && line < it.end;
    // The name goes on the first line, and must not end up in an inner statement.
    const isAlone = (it) =>
      donor.outline.statements.every((other) => other === it || other.start !== it.start);
    const isPlain = (it) => it.end - it.start > 1 && isAlone(it) && !donor.outline.strings.some(has(it));
    const [site, copied] = [pick(sites(file)), pick(sites(donor).filter(isPlain))];
    if (!site || !copied) return undefined;
    const [indent, was] = [indentOf(file.lines[site.start]), indentOf(donor.lines[copied.start])];
    const lines = donor.lines
      .slice(copied.start, copied.end)
      .map((line) => line && indent + (line.startsWith(was) ? line.slice(was.length) : line));
    const at = lines[0].split(/["'`#/]/)[0].search(NAME);
    if (at < 0) return undefined;
    lines[0] = lines[0].slice(0, at) + name + lines[0].slice(at);
    return { start: site.start, end: site.start, lines, indent, name };
  },

  deletion({ file, pick }) {
    const site = pick(sites(file));
    return site && { start: site.start, end: site.end, lines: [] };
  },
};

const ONE_PLACE = Object.keys(PLACES).map((kind) => [kind]);
const KINDS = [...ONE_PLACE, ["alteration"], ["insertion", "alteration", "deletion", "paste"]];

/** The edit numbered `index`: { lines, places } with places in the edited lines, or undefined. */
export function makeEdit(index, context) {
  const kinds = KINDS[index % KINDS.length];
  const splices = kinds.map((kind, at) => PLACES[kind]({ ...context, name: `edited${at}x` }));
  if (splices.includes(undefined)) return undefined;
  splices.sort((a, b) => a.start - b.start);
  if (splices.some((it, at) => at > 0 && it.start <= splices[at - 1].end)) return undefined;
  const lines = [...context.file.lines];
  const places = splices.map(({ start, end, lines: written, ...rest }) => {
    const at = start + lines.length - context.file.lines.length;
    lines.splice(at, end - start, ...written);
    return { start: at, end: at + written.length, ...rest };
  });
  return { lines, places };
}
