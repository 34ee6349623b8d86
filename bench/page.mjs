// A benchmark's rows as Markdown, and their place in docs/benchmarks.md.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../scripts/lib.mjs";
import { chart } from "./chart.mjs";

const PAGE = path.join(ROOT, "docs/benchmarks.md");
const CHART = path.join(ROOT, "docs/benchmarks.svg");

const rounded = (value) => (value >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));

function table(heads, rows) {
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |\n`;
  return rows.length === 0 ? [] : [[heads, heads.map(() => "---"), ...rows].map(line).join("")];
}

export function tables(rows) {
  const timing = ({ interface: through, input, ms, peer, peerMs }) => [
    through,
    input,
    rounded(ms),
    ...(peer ? [peer, rounded(peerMs), `${rounded(peerMs / ms)}×`] : ["", "", ""]),
  ];
  const timings = rows.filter((row) => "ms" in row).map(timing);
  const figures = rows
    .filter((row) => "figure" in row)
    .map(({ input, figure, value }) => [input, figure, value]);
  return [
    ...table(["Through", "Input", "toolrail, ms", "Beside", "ms", "Speed-up"], timings),
    ...table(["Input", "Figure", "Value"], figures),
  ].join("\n");
}

/** Replaces one benchmark's tables, and draws the chart anew from the whole page. */
export function writePage(name, text) {
  const section = new RegExp(`(<!-- ${name} -->\n)[^]*?(<!-- end -->)`);
  const page = fs
    .readFileSync(PAGE, "utf8")
    .replace(section, (_, open, close) => `${open}\n${text}\n${close}`);
  fs.writeFileSync(PAGE, page);
  const groups = [...page.matchAll(/<!-- (\w+) -->\n(?=\n\|)([^]*?)<!-- end -->/g)].map(
    ([, title, body]) => ({
      title,
      bars: [
        ...body.matchAll(/^\| (Pi|CLI|library) \| (.+) \| [\d.e-]+ \| (.+) \| [\d.]+ \| ([\d.]+)× \|$/gm),
      ].map(([, through, input, peer, ratio]) => ({
        label: `${through}: ${input}`,
        peer,
        ratio: Number(ratio),
      })),
    }),
  );
  fs.writeFileSync(CHART, chart(groups.filter(({ bars }) => bars.length > 0)));
}
