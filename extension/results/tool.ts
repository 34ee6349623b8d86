// Tells the content of any other result from the footers and notices that Pi's tools add to it.
import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import type { ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { findAsPi } from "../paths.ts";
import type { ToolResult } from "../protocol.ts";
import { countNewlines, type Details, detailsOf, hostCut, splitFooter } from "./details.ts";

type Parts = Pick<ToolResult, "notice" | "hostCut" | "page"> & { body: string };

/** Longer text is quicker through a file than as JSON. */
const MAX_INLINE_LENGTH = 1 << 20;
const MAX_NOTICE_LENGTH = 500;
const CUT_FOOTER = /^\[(Showing|Output truncated|Truncated)/;
/** Words in brackets, unlike a JSON array. */
const NOTICE = /^\[(\p{L}|\d+ \p{L})/u;
const READ_CUT = /^\[Showing lines \d+-\d+ of (\d+)\b.* Use offset=\d+ to continue\.\]$/;
const READ_LIMITED = /^\[(\d+) more lines in file\. Use offset=(\d+) to continue\.\]$/;
const SEARCH_LIMITS = ["matchLimitReached", "resultLimitReached", "entryLimitReached", "linesTruncated"];

/** Calls `send` with the request for a result whose text blocks are `texts`. */
export async function withToolResult<Answer>(
  event: ToolResultEvent,
  texts: string[],
  cwd: string,
  send: (result: ToolResult) => Promise<Answer>,
): Promise<Answer> {
  const blocks = texts.map((text, at) =>
    at === texts.length - 1 || text.endsWith("\n") ? text : `${text}\n`,
  );
  let line = 1;
  const blockStarts = blocks.slice(0, -1).map((block) => (line += countNewlines(block)));
  const text = blocks.join("");
  const { body, ...parts } = pageOf(event, text, cwd) ?? partsOf(detailsOf(event), text);
  const result = { tool: event.toolName, blockStarts, ...parts };
  if (body.length <= MAX_INLINE_LENGTH) return send({ ...result, text: { inline: body } });

  const file = path.join(os.tmpdir(), `toolrail-result-${randomUUID()}`);
  try {
    const written = await fs.writeFile(file, body, { flag: "wx", mode: 0o600 }).then(
      () => ({ file }),
      () => ({ inline: body }),
    );
    return await send({ ...result, text: written });
  } finally {
    await fs.unlink(file).catch(() => {});
  }
}

function pageOf(event: ToolResultEvent, text: string, cwd: string): Parts | undefined {
  const { path: given, offset } = event.input;
  const isText = event.content.every((block) => block.type === "text");
  if (event.toolName !== "read" || event.isError || !isText || typeof given !== "string") return undefined;
  const [body, footer] = splitFooter(text);
  const cut = READ_CUT.exec(footer);
  const limited = READ_LIMITED.exec(footer);
  // Pi counts the nothing after a final newline as a line.
  const piLines = cut ? Number(cut[1]) : limited && Number(limited[1]) + Number(limited[2]) - 1;
  const page = {
    file: findAsPi(given, cwd),
    firstLine: Math.max(1, Math.trunc(Number(offset)) || 1),
    newlines: piLines ? piLines - 1 : null,
  };
  return { body: piLines ? body : text, notice: null, hostCut: null, page };
}

function partsOf(details: Details, text: string): Parts {
  const [body, footer] = splitFooter(text);
  const copy = typeof details.fullOutputPath === "string" ? details.fullOutputPath : "";
  const isCut = Boolean(copy || details.truncation?.truncated || SEARCH_LIMITS.some((name) => details[name]));
  const isFooter = isCut && ((copy !== "" && footer.includes(copy)) || CUT_FOOTER.test(footer));
  const notice = !isFooter && footer.length <= MAX_NOTICE_LENGTH && NOTICE.test(footer) ? footer : null;
  if (!isCut) return { body: text, notice, hostCut: null, page: null };
  const shown = isFooter || notice ? body : text;
  return { body: shown, notice, hostCut: hostCut(details, shown, isFooter ? footer : ""), page: null };
}
