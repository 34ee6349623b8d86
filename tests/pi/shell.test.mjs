// The layout of shell results, its settings and its timeouts, through the real Pi.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { bash, warnings } from "../support/fixtures.mjs";
import { call, folder, pi, prompt, ROOT, say } from "../support/index.mjs";

const textOf = ({ content }) => content.map((block) => block.text).join("\n");
const timeless = (result) => textOf(result).replace(/^(.*) · [\d.]+ s$/m, "$1 · T");

/** Plays the named calls in one Pi, and gives each result under its name. */
async function play(calls, options = {}) {
  const run = await pi({ turns: Object.values(calls), ...options });
  const names = Object.keys(calls).filter((name) => calls[name].kind === "call");
  return { run, ...Object.fromEntries(names.map((name, at) => [name, run.calls[at]])) };
}

/** Aborts the run once a command has made the file `ready`. */
function abortWhenReady({ cwd, send }) {
  const poll = setInterval(() => {
    if (!fs.existsSync(`${cwd}/ready`)) return;
    clearInterval(poll);
    void send({ type: "abort" });
  }, 20).unref();
}

const FAILING_LOG =
  "seq -f 'step %g done' 3000; echo 'ledger.c:88:5: error: no total'; seq -f 'step %g done' 3000";

// Pi's own powershell tool, made to run bash so that it works on any system.
const powershell = folder({
  "powershell.ts": `import { createLocalBashOperations, createPowerShellToolDefinition } from "@earendil-works/pi-coding-agent";
    export default (pi) =>
      pi.registerTool(createPowerShellToolDefinition(".", { operations: createLocalBashOperations() }));`,
}).path("powershell.ts");

describe("with default settings", async () => {
  const got = await play(
    {
      ok: bash("echo $PREFIXED"),
      failed: bash("echo oops >&2; exit 2"),
      silent: bash("true"),
      missing: bash("no-such-program 2>/dev/null"),
      killed: bash("kill -9 $$"),
      coloured: bash(String.raw`printf '\033[31mred\033[0m\n'`),
      fakeStatus: bash(String.raw`printf 'a\n\nCommand exited with code 0'; exit 1`),
      fakeFailure: bash(String.raw`printf 'a\n\nCommand timed out after 5 seconds'`),
      fakeNothing: bash("printf '(no output)'"),
      timedOut: bash("sleep 60", 0.2),
      ownGroup: bash("timeout 3 sleep 60 | cat", 0.2),
      longTimedOut: bash(`${FAILING_LOG}; sleep 60`, 2),
      outlived: bash("(while :; do echo tick; done) & exit 3", 1),
      powershell: call("powershell", { command: `${FAILING_LOG}; exit 127` }),
      refused: bash("true", -1),
      script: call("codemode", {
        code: `const { output, exit_code } = await tools.bash({ command: "seq 5000; exit 4" });
          return output.split("\\n").length + " " + exit_code;`,
      }),
      abortWhenReady,
      aborted: bash(`${FAILING_LOG}; touch ready; sleep 60`),
    },
    {
      tools: ["bash", "powershell", "codemode"],
      extensions: [powershell],
      globalSettings: { shellCommandPrefix: "PREFIXED=hi" },
    },
  );

  test("s2_s3_s5_s35 a status line comes first, and Pi's own status is gone", () => {
    assert.equal(timeless(got.ok), "Exit code 0 · T\nhi");
    assert.equal(timeless(got.failed), "Exit code 2 · T\noops");
    assert.equal(timeless(got.silent), "Exit code 0 · T\n(no output)");
    assert.equal(timeless(got.coloured), "Exit code 0 · T\nred");
    assert.equal(got.failed.text, textOf(got.failed));
    assert.deepEqual(warnings(got.run), []);
  });

  test("s1_s22_s36_sw11 the error flag, structured content, live output and prefix are Pi's", () => {
    const flags = [got.ok, got.failed, got.timedOut, got.aborted].map(({ isError }) => isError);
    assert.deepEqual(flags, [false, true, true, true]);
    assert.equal(got.failed.structuredContent.output, "oops\n");
    assert.equal(got.failed.structuredContent.exit_code, 2);
    const updates = got.run.events.filter(({ type }) => type === "tool_execution_update");
    assert.ok(updates.some(({ partialResult }) => partialResult.content[0]?.text.startsWith("hi")));
  });

  test("sw12 special codes get a note, and no signal is claimed", () => {
    assert.equal(
      timeless(got.missing),
      "Exit code 127 · T\n(no output)\n\n[bash:exit-code] 127 usually means that a command was not found.",
    );
    assert.match(
      timeless(got.killed),
      /^Exit code 137 · T\n.*\n\n\[bash:exit-code\] 137 may mean .* SIGKILL/,
    );
  });

  test("sw13 output that looks like Pi's status stays output", () => {
    assert.equal(timeless(got.fakeStatus), "Exit code 1 · T\na\n\nCommand exited with code 0");
    assert.equal(timeless(got.fakeFailure), "Exit code 0 · T\na\n\nCommand timed out after 5 seconds");
    assert.equal(timeless(got.fakeNothing), "Exit code 0 · T\n(no output)");
  });

  test("s4_sw10 a timeout is in seconds and shows its limit", () => {
    assert.equal(got.timedOut.text, "Timed out after 0.2 s. The process tree was stopped.\n(no output)");
    assert.match(got.outlived.text, /^Timed out after 1 s\. /);
    assert.match(
      got.outlived.text,
      /\n\n\[bash:background-output\] The shell exited with code 3 after [\d.]+ s, /,
    );
  });

  test("s34 a stop is not called certain if the command can leave Pi's process group", () => {
    assert.match(got.ownGroup.text, /\[bash:unconfirmed-stop\] .* Processes may still be running\.$/);
  });

  test("lw8_s29 evidence comes from the complete output after a timeout or an abort", () => {
    for (const result of [got.longTimedOut, got.aborted]) {
      assert.ok(textOf(result).includes("\nledger.c:88:5: error: no total\n"));
      assert.ok(textOf(result).includes(`Full output: ${result.details.fullOutputPath}\n`));
      assert.match(result.details.fullOutputPath, /pi-bash-/);
      assert.equal(result.details.truncation.totalLines, 6001);
    }
    assert.match(
      textOf(got.aborted),
      /\n\n\[bash:aborted\] Aborted after [\d.]+ s\. The process tree was stopped\.$/,
    );
  });

  test("lw18 powershell is laid out and cut like bash, without the meanings of bash's codes", () => {
    assert.match(got.powershell.text, /^Exit code 127 · [^]*\nledger\.c:88:5: [^]*\nstep 3000 done$/);
  });

  test("a command that Pi refused keeps Pi's words", () => {
    assert.equal(got.refused.text, "Invalid timeout: must be a finite number of seconds");
  });

  test("lw13 a script gets its data as Pi gave it", () => {
    assert.match(got.script.text, /5001 4$/);
    assert.match(textOf(got.run.nestedCalls[0]), /\n\nCommand exited with code 4$/);
  });
});

describe("with settings", async () => {
  const shellFormat = {
    messages: { exited: "exit={code} time={durationMs}ms", noOutput: "(nothing)", exitted: "x" },
    noteLine: '<note code="{code}">{message}</note>',
    hideNotes: ["exit-code"],
    defaultTimeoutMs: 200,
    maxTimeoutMs: 600_000,
  };
  const got = await play(
    {
      clamped: bash("echo hi", 900),
      hidden: bash("exit 127", 60),
      defaulted: bash("sleep 60"),
      long: bash("seq 5000; exit 1", 60),
      stop: say(),
      off: prompt("/toolrail off shell"),
      plain: bash("sleep 0.4; exit 1"),
    },
    { globalSettings: { shellFormat, outputLimits: { enabled: false } } },
  );

  test("s14_s15_s16_s18_sw14 wording, note style and hidden notes", () => {
    assert.match(got.clamped.text, /^exit=0 time=\d+ms\nhi\n\n/);
    const note = "The requested timeout of 900 seconds is over the maximum, so 600 seconds was used.";
    assert.ok(got.clamped.text.endsWith(`\n\n<note code="clamped">${note}</note>`));
    assert.match(got.hidden.text, /^exit=127 time=\d+ms\n\(nothing\)$/);
    assert.equal(warnings(got.run).length, 1);
    assert.match(warnings(got.run)[0], /Unknown shell message: exitted/);
  });

  test("s24 the default timeout stops a command, and a note says how to get more time", () => {
    assert.equal(
      got.defaulted.text,
      "Timed out after 0.2 s. The process tree was stopped.\n(nothing)\n\n" +
        '<note code="default-timeout">No timeout was given, so the default of 0.2 seconds was used. ' +
        "Set timeout to allow more time.</note>",
    );
  });

  test("with the output job off, Pi's cut and footer stand under the status line", () => {
    assert.match(got.long.text, /^exit=1 time=\d+ms\n3001\n/);
    const footer = `[Showing lines 3001-5000 of 5000. Full output: ${got.long.details.fullOutputPath}]`;
    assert.ok(got.long.text.endsWith(`\n5000\n\n${footer}`));
    assert.equal(got.long.details.truncation.outputLines, 2000);
  });

  test("with both jobs off, the result and the timeout are Pi's", () => {
    assert.equal(got.plain.text, "(no output)\n\nCommand exited with code 1");
  });
});

describe("formatters", () => {
  const settings = (formatter) => ({ shellFormat: { formatter } });
  const saying = (word) => `export default { id: "own", format: () => "${word}" };`;

  test("s20 json", async () => {
    const got = await play(
      { ok: bash("echo greet.ts"), long: bash("seq 99999") },
      { globalSettings: settings("json") },
    );
    assert.equal(got.ok.text, '{"status":"ok","exitCode":0,"output":"greet.ts"}');
    assert.match(JSON.parse(got.long.text).output, /not shown.*Full output: /);
    assert.ok(Buffer.byteLength(got.long.text) <= 51_200);
  });

  test("s19_s21_sw15 a module lays out results, with the default and one warning if it fails", async () => {
    const project = folder({
      ".pi/my layout.mjs": `export default {
        id: "mine",
        format(report, ctx) {
          const { head, tail } = report.output;
          if (head === "throw") throw new Error("no luck");
          if (head === "async") return Promise.reject(new Error("late"));
          if (head === "parts") return [{ type: "text", text: "one" }, { type: "text", text: "two" }];
          return JSON.stringify([report.status, report.run.exitCode, head, tail, ctx.limits.maxLines,
            ctx.messages.noOutput(), ctx.call.tool]);
        },
      };`,
    });
    const got = await play(
      {
        own: bash("echo hi; exit 2"),
        thrown: bash("echo throw"),
        promised: bash("echo async"),
        parts: bash("echo parts"),
        stop: say(),
        change: () => project.write(".pi/my layout.mjs", saying("changed")),
        reload: prompt("/reload-now"),
        reloaded: bash("true"),
      },
      {
        cwd: project.dir,
        projectSettings: settings("./my layout.mjs"),
        extensions: [`${ROOT}/tests/support/reload.ts`],
      },
    );
    assert.deepEqual(JSON.parse(got.own.text), ["failed", 2, "hi", null, 2000, "(no output)", "bash"]);
    assert.equal(got.own.isError, true);
    assert.equal(timeless(got.thrown), "Exit code 0 · T\nthrow");
    assert.equal(timeless(got.promised), "Exit code 0 · T\nasync");
    assert.equal(got.parts.text, "one\ntwo");
    assert.equal(got.reloaded.text, "changed");
    assert.deepEqual(warnings(got.run), [
      'toolrail: the shell formatter "mine" failed, so the default layout was used: no luck',
    ]);
  });

  test("an untrusted project's module never runs, even under the name of the global one", async () => {
    const project = folder({ ".pi/layout.mjs": saying("project"), "layout.mjs": saying("project") });
    const home = folder({ ".pi/agent/layout.mjs": saying("global") });
    const both = settings("./layout.mjs");
    const got = await play(
      { result: bash("true") },
      { cwd: project.dir, home: home.dir, trust: false, globalSettings: both, projectSettings: both },
    );
    assert.equal(got.result.text, "global");
  });
});
