// The files that the format benchmark edits, each with the edit and the formatter's own commands.
import fs from "node:fs";
import path from "node:path";
import { format } from "prettier";
import { devPackage, NODE, ROOT, tool } from "../../tests/support/index.mjs";

const SOURCES = path.join(ROOT, "node_modules/@earendil-works/pi-coding-agent/dist/core");
const lineCount = (text) => text.split("\n").length;

const JS_EDIT = {
  oldText: "const benchValue = 0;",
  newText: (n) => `const benchValue=[${n},{a:'b'}]`,
  formatted: (n) => `const benchValue = [${n}, { a: "b" }];`,
};

/** The module of Pi whose length is nearest to `lines`, as its compiler left it: not in Prettier's style. */
function realModule(lines) {
  const names = fs.readdirSync(SOURCES).filter((name) => name.endsWith(".js"));
  const texts = names.map((name) => fs.readFileSync(path.join(SOURCES, name), "utf8"));
  const [text] = texts.sort((a, b) => Math.abs(lineCount(a) - lines) - Math.abs(lineCount(b) - lines));
  const at = text.lastIndexOf("\nexport ", text.length / 2) + 1;
  return `${text.slice(0, at)}${JS_EDIT.oldText}\n${text.slice(at)}`;
}

const repeated = (count, piece) => Array.from({ length: count }, (_, n) => piece(n)).join("");

/** `peers` maps a name to a command that ends with the file. `stdin` marks one that is a filter. */
export async function inputs() {
  const peers = {
    Prettier: { command: [NODE, path.join(devPackage("prettier"), "bin/prettier.cjs"), "--write"] },
    prettierd: { command: [NODE, tool("prettierd/node_modules/.bin/prettierd")], stdin: true },
  };
  const [small, large] = [realModule(260), realModule(2700)];
  const clean = (text) => format(text, { parser: "babel" });
  const js = (name, kind, text, edits, more) => {
    const input = `${kind} file of ${lineCount(text)} lines`;
    return { input, file: `${name}.js`, text, edits, peers, ...JS_EDIT, ...more };
  };
  const tidy = js("tidy", "clean", await clean(small), 8, { newText: JS_EDIT.formatted });
  const spawned = (name, file, command, text, edit) => {
    const input = `${name}, ${lineCount(text)} lines`;
    return { input, file, text, edits: 25, peers: { [`${name} alone`]: { command } }, ...edit };
  };
  const python = (n) => `def f${n}(a):\n    b = a * ${n}\n    return [b, "x"]\n\n\n`;
  const rust = (n) => `pub fn f${n}(a: u32) -> [u32; 2] {\n    let b = a * ${n};\n    [a, b]\n}\n\n`;
  const go = (n) => `func f${n}(a int) []int {\n\tb := a * ${n}\n\treturn []int{a, b}\n}\n\n`;
  const value = (left, end = "") => ({
    oldText: `${left} = 0${end}`,
    newText: (n) => `${left}=${n}+1${end}`,
    formatted: (n) => `${left} = ${n} + 1${end}`,
  });
  return [
    js("small", "clean", await clean(small), 24),
    { ...tidy, input: `${tidy.input}, nothing to format` },
    js("large", "clean", await clean(large), 6),
    js("small-legacy", "legacy", small, 12),
    js("large-legacy", "legacy", large, 6),
    spawned(
      "Ruff",
      "a.py",
      [tool("formatters/bin/ruff"), "format", "--no-cache"],
      `${repeated(60, python)}V = 0\n`,
      value("V"),
    ),
    spawned(
      "rustfmt",
      "a.rs",
      ["rustfmt", "--edition=2021"],
      `${repeated(60, rust)}const V: u32 = 0;\n`,
      value("const V: u32", ";"),
    ),
    spawned(
      "gofmt",
      "a.go",
      [tool("formatters/bin/gofmt"), "-w"],
      `package a\n\n${repeated(60, go)}var V = 0\n`,
      value("var V"),
    ),
  ];
}
