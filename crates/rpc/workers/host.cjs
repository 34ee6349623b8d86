// Serves a worker module's exports over JSON-RPC. The first message, `$load`, holds its source.
"use strict";

/** @typedef {{ id?: number, method: string, params: any }} Message */

const write = process.stdout.write.bind(process.stdout);
// Whatever a tool or its config prints must not end up between the replies.
process.stdout.write = process.stderr.write.bind(process.stderr);

/** @type {{ exports: Record<string, (params: unknown) => unknown> }} */
const worker = { exports: {} };

/** @param {object} message */
function send(message) {
  // A lone surrogate, as in a message cut short by the compiler, is not valid UTF-8.
  const body = JSON.stringify(message).replace(/\\\\|\\ud[89a-f]../g, (/** @type {string} */ escape) =>
    escape.length === 2 ? escape : "\ufffd",
  );
  write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

/** @param {Message} message */
async function answer({ id, method, params }) {
  try {
    const handler = worker.exports[method];
    if (!handler) throw new Error(`unknown method ${method}`);
    const result = await handler(params);
    if (id !== undefined) send({ id, result: result ?? null });
  } catch (error) {
    if (id !== undefined) send({ id, error: { message: String(error) } });
  }
}

/** @type {Buffer[]} */
let chunks = [];
let buffered = 0;
let needed = 0;
process.stdin.on("data", (/** @type {Buffer} */ chunk) => {
  chunks.push(chunk);
  buffered += chunk.length;
  while (buffered > 0 && buffered >= needed) {
    const bytes = Buffer.concat(chunks);
    const start = bytes.indexOf("\r\n\r\n") + 4;
    if (start < 4) return;
    needed = start + Number(/\d+/.exec(bytes.toString("latin1", 0, start)));
    if (buffered < needed) return;
    /** @type {Message} */
    const message = JSON.parse(bytes.toString("utf8", start, needed));
    chunks = [bytes.subarray(needed)];
    buffered -= needed;
    needed = 0;
    if (message.method !== "$load") void answer(message);
    else new Function("module", "exports", "require", message.params)(worker, worker.exports, require);
  }
});
process.stdin.on("end", () => process.exit(0));
