// The `details` of a result: what Pi says there about its own cut, and what its display reads.
import type { ToolResultEvent, TruncationResult } from "@earendil-works/pi-coding-agent";
import type { HostCut, Rewrite } from "../protocol.ts";

/** Any tool can put anything in `details`, so nothing here is certain. */
export interface Details {
  truncation?: Partial<TruncationResult>;
  fullOutputPath?: unknown;
  [other: string]: unknown;
}

/** The tools whose display has a warning made from `details.truncation`. */
const SHOW_TRUNCATION = new Set(["read", "grep", "find", "ls"]);

export function detailsOf(result: { details?: unknown } | undefined): Details {
  const details = result?.details;
  return typeof details === "object" && details !== null ? { ...details } : {};
}

/** Splits off a last paragraph that is one line in brackets. */
export function splitFooter(text: string): [body: string, footer: string] {
  const start = text.lastIndexOf("\n") + 1;
  const isFooter = text.startsWith("\n\n[", start - 2) && text.endsWith("]");
  return isFooter ? [text.slice(0, start - 2), text.slice(start)] : [text, ""];
}

export function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The cut that `details` describes, of which `body` and `footer` are left in the result. */
export function hostCut({ truncation, fullOutputPath }: Details, body: string, footer: string): HostCut {
  const missing = (total: number | undefined, shown: number) =>
    Math.max(0, Math.trunc((total ?? 0) - shown)) || 0;
  // Pi's footer says so if saving failed after the path was announced.
  const isSaved = typeof fullOutputPath === "string" && !footer.includes("Could not save the full output");
  return {
    footer,
    omittedLines: missing(truncation?.totalLines, truncation?.outputLines ?? countNewlines(body) + 1),
    omittedBytes: missing(truncation?.totalBytes, truncation?.outputBytes ?? Buffer.byteLength(body)),
    startsInside: truncation?.lastLinePartial === true,
    fullCopy: isSaved ? fullOutputPath : null,
    isVerbatim: truncation?.content === body,
  };
}

/** The details with the real numbers for Pi's display, or undefined if they stay as they are. */
export function patchedDetails(
  event: ToolResultEvent,
  { extent, texts }: Rewrite,
  isShell: boolean,
): Details | undefined {
  if (!extent || !(isShell || SHOW_TRUNCATION.has(event.toolName))) return undefined;
  const { truncation, ...details } = detailsOf(event);
  if (!extent.isCut) return truncation && details;
  if (isShell) {
    if (extent.fullCopy) details.fullOutputPath = extent.fullCopy;
    else details.fullOutputError ??= extent.copyError ?? undefined;
  }
  return {
    ...details,
    truncation: {
      lastLinePartial: false,
      firstLineExceedsLimit: false,
      ...truncation,
      content: texts.join("\n"),
      truncated: true,
      truncatedBy: extent.byLines ? "lines" : "bytes",
      outputLines: extent.shownLines,
      outputBytes: extent.shownBytes,
      totalLines: extent.totalLines,
      totalBytes: extent.totalBytes,
      maxLines: extent.maxLines,
      maxBytes: extent.maxBytes,
    },
  };
}
