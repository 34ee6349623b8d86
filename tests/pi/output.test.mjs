// Output limits on every kind of tool result, through the real Pi.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import { describe, test } from "node:test";
import { bash, scriptFormatter, warnings } from "../support/fixtures.mjs";
import { barePi, call, folder, pi } from "../support/index.mjs";

const numbers = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, at) => `line ${from + at}\n`).join("");
const text = (text) => ({ type: "text", text });
const noteOf = (run) => /^Note: the toolrail .*$/m.exec(run.systemPrompt)?.[0];

const IMAGE = {
  type: "image",
  mimeType: "image/png",
  data: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
};
const THIRD_PARTY = ["fetch", "logs", "agent", "exempt"];
// Tools that return the result they are given, and a hook that runs before toolrail's.
const extension = folder({
  "tools.ts": `export default (pi) => {
    for (const name of ${JSON.stringify(THIRD_PARTY)}) {
      pi.registerTool({
        name, label: name, description: name,
        parameters: { type: "object", additionalProperties: true },
        execute: async (_id, { repeat, ...result }) =>
          repeat ? { content: [{ type: "text", text: "a line\\n".repeat(repeat) }] } : result,
      });
    }
    pi.on("tool_result", ({ content: [block] }) =>
      block.text?.includes("SECRET") ? { content: [{ ...block, text: block.text.replaceAll("SECRET", "hidden") }] } : undefined);
  };`,
}).path("tools.ts");

/**
 * Plays the named calls in one Pi, and gives each result under its name. A result has `copy`, the
 * text of the file that it names.
 */
async function play(calls, options = {}, start = pi) {
  const readCopies = ({ calls: results }) => {
    for (const result of results) {
      const file = /(?:Full output:|is in) (\S+\.log)/.exec(result.text)?.[1];
      if (file)
        Object.assign(result, { copy: fs.readFileSync(file, "utf8"), mode: fs.statSync(file).mode & 0o777 });
    }
  };
  const tools = ["bash", "read", "ls", "write", "codemode", ...THIRD_PARTY];
  const run = await start({
    turns: [...Object.values(calls), readCopies],
    tools,
    extensions: [extension],
    ...options,
  });
  return { run, ...Object.fromEntries(Object.keys(calls).map((name, at) => [name, run.calls[at]])) };
}

function assertWithin({ text }, maxLines, maxBytes) {
  assert.ok(text.split("\n").length <= maxLines, `${text.split("\n").length} lines`);
  assert.ok(Buffer.byteLength(text) <= maxBytes, `${Buffer.byteLength(text)} bytes`);
}

const FILES = {
  "long.txt": numbers(1, 3000),
  "it's wide.txt": `${"é".repeat(10_000)}\nafter\n`,
  ...Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`many/a-file-with-a-long-name-${at}`, ""])),
};

describe("with default settings", async () => {
  const project = folder(FILES);
  const untouched = {
    read: call("read", { path: "long.txt" }),
    listed: call("ls", { path: "many", limit: 5 }),
    atLimit: call("fetch", { content: [text(numbers(1, 2000))] }),
  };
  const bare = await play(untouched, { cwd: project.dir }, barePi);
  const got = await play(
    {
      ...untouched,
      large: call("fetch", {
        content: [text(numbers(1, 9000))],
        isError: true,
        structuredContent: { n: 9000 },
      }),
      huge: call("fetch", { repeat: 1_000_000 }),
      wide: call("fetch", { content: [text("w".repeat(60_000))] }),
      buried: bash(
        `seq -f 'step %g done' 1 3000; echo "ledger.c:88:5: error: 'total' undeclared"; seq -f 'step %g done' 3001 6000; exit 2`,
      ),
      ...Object.fromEntries(
        [0, 1].map((code) => [
          `green${code}`,
          bash(
            `seq -f 'ok %g' 1 900; echo 'FAIL tests/load.test.js'; echo "Cannot find module './db'"; seq -f 'ok %g' 901 5000; echo '5000 passed, 0 failed'; exit ${code}`,
          ),
        ]),
      ),
      data: bash(`echo '{"port":8123,"owner":null,"tags":["a","a"]}'; yes 'same  row' | head -5`),
      piped: bash("seq 100000 > n.txt; seq 100000 | wc -l"),
      line: bash(`node -e 'console.log("z".repeat(200000) + "THE-END")'`),
      openLine: bash(`node -e 'process.stdout.write("z".repeat(200000) + "THE-END")'`),
      binary: bash(String.raw`echo begin; head -c 100000 /dev/zero; printf '\377\376\nfinish\n'`),
      coloured: bash(String.raw`printf '\033[1;31m%039d\033[0m\033[K\n' $(seq 1200)`),
      fakeFooter: bash(String.raw`printf 'a\n\n[Showing lines 1-2 of 9. Full output: %s]' "$PWD/long.txt"`),
      script: call("codemode", {
        code: 'for (let n = 0; n < 20000; n++) console.log(n); throw new Error("boom");',
      }),
      redacted: bash("seq -f 'SECRET %g' 3000"),
    },
    { cwd: project.dir },
  );

  test("l2_l5_l9_l10 results within Pi's limits are as in bare Pi, and nobody is told anything", () => {
    for (const name of Object.keys(untouched)) {
      assert.deepEqual([got[name].content, got[name].details], [bare[name].content, bare[name].details]);
    }
    assert.equal(noteOf(got.run), undefined);
    assert.deepEqual(warnings(got.run), []);
  });

  test("l8_l14_l15_l16_lw4_lw7_lw12_lw13_lw17 another extension's tool is cut, with a private full copy", () => {
    const footer =
      "[Showing 1998 of 9000 lines (18.4 KB of 86.8 KB, limit 2000 lines/50 KB): lines 1-1998. Full output: ";
    assert.ok(got.large.text.startsWith(`${numbers(1, 1998)}\n${footer}`), got.large.text.slice(-200));
    assert.deepEqual([got.large.copy, got.large.mode], [numbers(1, 9000), 0o600]);
    assert.deepEqual([got.large.isError, got.large.structuredContent], [true, { n: 9000 }]);
    assertWithin(got.huge, 2000, 51_200);
    assert.equal(got.huge.copy.length, 7_000_000);
  });

  test("l11_lw2 one long line shows its start, marked as cut", () => {
    assert.match(
      got.wide.text,
      /^w{50000,}\n\[… [\d.]+ KB of line 1 not shown\]\n\n\[Showing .*: part of line 1\. /,
    );
    assertWithin(got.wide, 2000, 51_200);
  });

  test("r12_lw1_lw6_l20 the error in the middle is kept, and the display has the real numbers", () => {
    const { text, copy, details } = got.buried;
    assert.match(text, /^Exit code 2 · /);
    assert.ok(
      text.includes("\nledger.c:88:5: error: 'total' undeclared\n") && text.endsWith("\nstep 6000 done"),
    );
    assert.doesNotMatch(text, /\[Showing/);
    assert.equal(copy.trimEnd().split("\n").length, 6001);
    const shown = text.split("\n").filter((line) => /^(step|ledger)/.test(line)).length;
    const { truncated, outputLines, totalLines } = details.truncation;
    assert.deepEqual([truncated, outputLines, totalLines], [true, shown, 6001]);
    assert.ok(text.includes(details.fullOutputPath));
  });

  test("r13 a failure among passes is kept, whatever the exit code", () => {
    for (const code of [0, 1]) {
      const { text, isError } = got[`green${code}`];
      assert.ok(text.startsWith(`Exit code ${code} · `) && isError === Boolean(code));
      assert.ok(text.includes("\nFAIL tests/load.test.js\nCannot find module './db'\n"));
    }
  });

  test("r14 data is not changed", () => {
    assert.ok(
      got.data.text.endsWith(` s\n{"port":8123,"owner":null,"tags":["a","a"]}${"\nsame  row".repeat(5)}`),
    );
    assert.match(got.piped.text, / s\n *100000$/);
    assert.equal(project.read("n.txt").split("\n").length, 100_001);
  });

  test("r15 one huge line shows its end", () => {
    for (const result of [got.line, got.openLine]) {
      assert.match(result.text, /z\n\[… [\d.]+ KB of line 1 not shown\].*\nz+THE-END$/);
      assert.equal(result.details.truncation.totalLines, 1);
      assertWithin(result, 2000, 51_200);
    }
    assert.deepEqual([got.line.copy.length, got.openLine.copy.length], [200_008, 200_007]);
  });

  test("r16 binary output loses its NULs and says so", () => {
    assert.match(got.binary.text, / s\nbegin\n\uFFFD\uFFFD\nfinish\n\[… 100000 NUL bytes not shown\]/);
  });

  test("sw5 output that fits without its colour codes is whole again", () => {
    assert.equal(got.coloured.text.split("\n").length, 1201);
    assert.equal(got.coloured.details.truncation, undefined);
  });

  test("l16 a script's error outlasts its long output, and Pi's copy is the full one", () => {
    assert.match(got.script.text, /boom/);
    assert.ok(
      got.script.text.endsWith(
        `(the result as returned). Full output: ${got.script.details.fullOutputPath}]`,
      ),
    );
    assertWithin(got.script, 2000, 51_200);
  });

  test("a path in the output is not opened", () => {
    assert.match(got.fakeFooter.text, / s\na\n\n\[Showing lines 1-2 of 9\. Full output: \S+\]$/);
  });

  test("what an earlier extension took out does not come back from the full copy", () => {
    assert.doesNotMatch(got.redacted.text, /SECRET/);
    assert.match(
      got.redacted.text,
      /^Exit code 0 · .*\n\[… 1000 lines .*: lines 1-1000\] Full output: .*\nhidden 1001\n/,
    );
  });
});

describe("with lower limits and no layout", async () => {
  const project = folder(FILES);
  const toolCopy = folder({ "all.log": numbers(1, 5000) }).path("all.log");
  const toolCut = numbers(1, 2000).trimEnd();
  const truncation = { truncated: true, content: toolCut, totalLines: 5000, outputLines: 2000 };
  const got = await play(
    {
      short: bash("echo a; exit 3"),
      log: bash("seq 3000"),
      failedLog: bash("seq 3000; exit 1"),
      failedLine: bash("printf 'start%020000dend' 0; exit 1"),
      firstPage: call("read", { path: "long.txt", limit: 500 }),
      nextPage: ({ calls }) =>
        call("read", { path: "long.txt", offset: Number(/offset=(\d+)/.exec(calls.at(-1).text)[1]) }),
      fullPage: call("read", { path: "long.txt", limit: 200 }),
      wide: call("read", { path: "it's wide.txt" }),
      listed: call("ls", { path: "many", limit: 250 }),
      tail: call("logs", { content: [text(numbers(1, 900))] }),
      ends: call("agent", { content: [text(numbers(1, 900))] }),
      exempt: call("exempt", { content: [text(numbers(1, 9000))] }),
      blocks: call("agent", {
        content: [text(numbers(1, 150)), IMAGE, text(numbers(151, 400)), text(numbers(401, 600))],
      }),
      justOver: call("fetch", { content: [text(numbers(1, 201))] }),
      recut: call("fetch", {
        content: [text(`${toolCut}\n\n[Output truncated. Saved to ${toolCopy}]`)],
        details: { truncation, fullOutputPath: toolCopy },
      }),
      partial: call("fetch", { content: [text(`${toolCut}\n\n[Truncated]`)], details: { truncation } }),
    },
    {
      cwd: project.dir,
      globalSettings: {
        shellFormat: { enabled: false },
        outputLimits: {
          maxLines: 900,
          maxBytes: 4096,
          tools: { bash: { maxLines: 300, maxBytes: 8192 } },
          tailTools: ["logs"],
        },
      },
      projectSettings: {
        outputLimits: {
          maxLines: 200,
          tools: { bash: { maxLines: 100 }, agent: { keep: "ends" }, exempt: { keep: "all" } },
          tailTools: ["other"],
        },
      },
    },
  );

  test("l1_l3_l21_lw6_lw14 bash keeps Pi's layout, with one footer that its display can hide", () => {
    assert.equal(got.short.text, "a\n\n\nCommand exited with code 3");
    const footer =
      /\n3000\n\n\[Showing \d+ of 3000 lines \(.*, limit 100 lines\/8 KB\).* Full output: (\S+)\]/;
    assert.equal(new RegExp(`${footer.source}$`).exec(got.log.text)[1], got.log.details.fullOutputPath);
    assert.match(got.failedLog.text, new RegExp(`${footer.source}\n\nCommand exited with code 1$`));
    assert.equal(got.failedLog.text.split("[Showing").length, 2);
    assertWithin(got.failedLog, 100, 8192);
    const { maxLines, maxBytes, truncatedBy } = got.log.details.truncation;
    assert.deepEqual([maxLines, maxBytes, truncatedBy], [100, 8192, "lines"]);
  });

  test("lw3 a failed command's one long line shows both ends and the status", () => {
    assert.match(
      got.failedLine.text,
      /^start0+\n\[… .* of line 1 not shown\]\n0+end\n\n\[.*\]\n\nCommand exited with code 1$/,
    );
    assertWithin(got.failedLine, 100, 8192);
  });

  test("l13_l18_lw9 read points to the next line of the file, and Pi's notice is not content", () => {
    const limit = "of 28.2 KB, limit 200 lines/4 KB)";
    assert.equal(
      got.firstPage.text,
      `${numbers(1, 198)}\n[Showing 198 of 3000 lines (1.6 KB ${limit}: lines 1-198. Use offset=199 to continue.]`,
    );
    assert.equal(
      got.nextPage.text,
      `${numbers(199, 396)}\n[Showing 198 of 3000 lines (1.7 KB ${limit}: lines 199-396. Use offset=397 to continue.]`,
    );
    assert.equal(
      got.fullPage.text,
      `${numbers(1, 200)}\n[2801 more lines in file. Use offset=201 to continue.]`,
    );
  });

  test("l19_lw2 read shows the start of a long line, and a command that gives what follows", () => {
    const [, shown, command] = /^(é+)\n\[… .*\]\n\n\[.* `(.*)`\. Use offset=2 to continue\.\]$/.exec(
      got.wide.text,
    );
    assert.equal(shown + execSync(command), "é".repeat((Buffer.byteLength(shown) + 8192) / 2));
    assertWithin(got.wide, 200, 4096);
  });

  test("lw8_lw10 a tool's closing notice stays, and a partial copy is not called full", () => {
    assert.match(
      got.listed.text,
      /\n\n\[250 entries limit reached\. Use limit=500 for more\]\n\n\[Showing \d+ of 250 lines /,
    );
    assert.doesNotMatch(got.listed.text + got.partial.text, /Full output/);
    assert.equal(got.partial.copy, toolCut);
    assertWithin(got.listed, 200, 4096);
  });

  test("l12_l13_l16 a tool's own footer is replaced, and its totals and its copy are used", () => {
    for (const { text } of [got.recut, got.partial])
      assert.match(text, /\nline 198\n\n\[Showing 198 of 5000 lines [^\n]*$/);
    assert.ok(got.recut.text.endsWith(`Full output: ${toolCopy}]`));
    assert.deepEqual(got.recut.details.truncation, truncation);
  });

  test("l4_lw20 a tool keeps its tail, both ends, or everything", () => {
    assert.match(got.tail.text, /^\[… 703 lines .*\]\nline 704\n[^]*\nline 900\n\n\[.*: lines 704-900\. /);
    assert.match(
      got.ends.text,
      /^line 1\n[^]*not shown\][^]*\nline 900\n\n\[.*: lines 1-\d+ and lines \d+-900\. /,
    );
    assert.equal(got.exempt.text, numbers(1, 9000));
  });

  test("l10_lw11 blocks share one budget and one copy, and an image keeps its place", () => {
    const { content, copy } = got.blocks;
    assert.deepEqual(
      content.map(({ type }) => type),
      ["text", "image", "text"],
    );
    assert.match(content[0].text, /^line 1\n[^]*not shown\]$/);
    assert.match(content[2].text, /\nline 600\n\n\[Showing \d+ of 600 lines /);
    assertWithin({ text: `${content[0].text}\n${content[2].text}` }, 200, 4096);
    assert.equal(copy, numbers(1, 600));
  });

  test("lw12 a cut never makes a result longer", () => {
    assertWithin(got.justOver, 200, numbers(1, 201).length);
  });

  test("l22_l23_l24_lw16 the system prompt has the limits that apply", () => {
    assert.equal(
      noteOf(got.run),
      "Note: the toolrail extension truncates long tool results (~200 lines / 4 KB per result, on top of any cap the " +
        "tool applies itself; agent keeps both ends; bash gets ~100 lines / 8 KB and keeps failure lines and both " +
        "ends; exempt is exempt; logs keeps the tail; other keeps the tail). A truncated result gives the real " +
        "counts and where to read what it left out: a saved temp file, or the source file at the next offset.",
    );
  });
});

describe("with raised limits and faulty settings", async () => {
  const project = folder(FILES);
  const outputLimits = {
    maxLines: 5000,
    maxBytes: 0,
    maxline: 3,
    tailTools: "bash",
    tools: {
      read: { maxBytes: 99_999 },
      bash: { maxLines: 6000, maxbytes: 1 },
      fetch: { maxLines: 7000 },
      ls: 4,
    },
  };
  const got = await play(
    {
      bash: bash("seq 5500"),
      read: call("read", { path: "long.txt" }),
      logs: call("logs", { content: [text(numbers(1, 4000))] }),
    },
    { cwd: project.dir, globalSettings: { outputLimits }, projectSettings: { outputLimits: [] } },
  );

  test("l25_lw19 they hold for bash and for other extensions' tools, and not for read", () => {
    assert.equal(got.bash.text.split("\n").length, 5501);
    assert.equal(got.logs.text, numbers(1, 4000));
    assert.match(got.read.text, /\[Showing lines 1-2000 of 3001\. Use offset=2001 to continue\.\]$/);
    assert.equal(noteOf(got.run), undefined);
  });

  test("l26_l27 the person is warned of those that cannot work", () => {
    assert.match(
      warnings(got.run)[1],
      /^toolrail: maxLines=5000, tools\.read\.maxBytes=99999 exceed pi's built-in caps \(2000 lines \/ 50 KB\); /,
    );
    assert.equal(warnings(got.run).length, 2);
  });

  test("l6_l7_lw15 each fault is named", () => {
    for (const fault of [
      /outputLimits\.maxBytes must be a positive integer \(in \S+settings\.json\)/,
      /Unsupported outputLimits setting "maxline" in \S+; supported settings are enabled, maxLines, maxBytes, tools, tailTools/,
      /Unsupported outputLimits setting "tools\.bash\.maxbytes" in \S+; supported settings are maxLines, maxBytes, keep/,
      /outputLimits\.tailTools must be an array of tool names/,
      /outputLimits\.tools\.ls must be a JSON object/,
      /outputLimits in \S+ must be a JSON object/,
    ]) {
      assert.match(warnings(got.run)[0], fault);
    }
  });
});

describe("with no temp folder to write to", async () => {
  const project = folder(FILES);
  const got = await play(
    {
      bash: bash("seq 5000; exit 1"),
      other: call("fetch", { repeat: 1_000_000 }),
      read: call("read", { path: "long.txt", limit: 900 }),
      write: call("write", { path: "a.txt", content: "a\n" }),
    },
    {
      cwd: project.dir,
      env: { TMPDIR: project.path("long.txt") },
      globalSettings: {
        outputLimits: {
          maxLines: 100,
          tools: { bash: { keep: "tail" }, write: { maxLines: 1 } },
          tailTools: ["read"],
        },
        formatter: {
          formatters: {
            lines: scriptFormatter('seq 9 > "$1"'),
          },
        },
      },
    },
  );

  test("l17_lw8 results are still cut, with true numbers, and the person is told once", () => {
    assert.match(
      got.bash.text,
      /^Exit code 1 · .*\n\[… 4904 lines .*\] Full output unavailable \(temp file write failed\)\.\n4905\n/,
    );
    assert.match(
      got.other.text,
      /\[Showing 98 of 1000000 lines .* Full output unavailable \(temp file write failed\)\.\]$/,
    );
    assert.equal(warnings(got.run).filter((warning) => warning.includes("not saved")).length, 1);
  });

  test("lw18 read that keeps its tail points to what it left out", () => {
    assert.match(got.read.text, /: lines 804-900\. Use offset=1 and limit=97 to continue\.\]$/);
  });

  test("lw21 a report that is appended to an edit is not cut", () => {
    assert.match(got.write.text, /^Successfully wrote [^]*\n\+1\n[^]*\n\+9/);
  });
});
