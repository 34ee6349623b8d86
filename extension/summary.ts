// The line under an edit in Pi's terminal.
import { type Theme, truncateToVisualLines } from "@earendil-works/pi-coding-agent";
import type { Component } from "@earendil-works/pi-tui";
import type { Report } from "./protocol.ts";

export type Summary = Pick<Report, "summary" | "warning">;

export function drawSummaries(summaries: Summary[], theme: Theme): Component {
  const parts = summaries.map(({ summary, warning }) => theme.fg(warning ? "warning" : "muted", summary));
  const text = [theme.fg("dim", "toolrail"), ...parts].join(theme.fg("dim", " · "));
  // Pi draws the whole conversation for each key that is typed.
  let drawn: { width: number; lines: readonly string[] } | undefined;
  return {
    render(width) {
      if (drawn?.width !== width)
        drawn = { width, lines: truncateToVisualLines(text, Infinity, width, 1).visualLines };
      return drawn.lines;
    },
    invalidate() {},
  };
}
