// Speed-ups as an SVG bar chart on a log scale.

const WIDTH = 1180;
const ROW = 17;
const LABELS_END = 470;
const ONE = 560;
const PER_DECADE = 120;

const x = (ratio) => Math.round(Math.max(LABELS_END + 6, ONE + PER_DECADE * Math.log10(ratio)));
const plain = (text) => text.replace(/[`\\]/g, "").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const text = (left, top, words, attributes = "") =>
  `<text x="${left}" y="${top}" ${attributes}>${plain(words)}</text>`;

/** `groups` is a list of { title, bars: [{ label, peer, ratio }] }. */
export function chart(groups) {
  const shapes = [];
  let y = 44;
  for (const { title, bars } of groups) {
    shapes.push(text(10, (y += ROW + 6), title, 'font-weight="bold" font-size="13"'));
    for (const { label, peer, ratio } of bars) {
      y += ROW;
      const [left, right] = [Math.min(ONE, x(ratio)), Math.max(ONE, x(ratio))];
      shapes.push(
        text(LABELS_END, y, label, 'text-anchor="end"'),
        `<rect x="${left}" y="${y - 10}" width="${right - left}" height="12" fill="${ratio >= 1 ? "#2a7ab0" : "#c8702a"}"/>`,
        text(right + 5, y, `${ratio}× ${peer}`),
      );
    }
  }
  const grid = [1, 10, 100, 1000].flatMap((ratio) => [
    `<path d="M${x(ratio)} 48V${y + 8}" stroke="#ddd"/>`,
    text(x(ratio), 42, `${ratio}×`, 'text-anchor="middle" fill="#666"'),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y + 16}" font-family="sans-serif" font-size="11">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(
      10,
      20,
      "The other's time divided by toolrail's (log scale; right of 1× is faster)",
      'font-size="14"',
    ),
    ...grid,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
