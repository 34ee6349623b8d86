// Each formatter's project, its own CLI, its independent parser, and the styles that it is tried on.
//
// A parser gives, for each text, null or { statements, strings, meaning }. Lines count from 0.
// `strings` are the lines that start inside a string. A `movable` statement may be copied, removed,
// or have another put above it.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { EXE, TOOLS } from "../../scripts/lib.mjs";
import { outlineScript } from "./outline-script.mjs";

export const SOURCES = path.join(TOOLS, "edited");
export const FORMATTERS = path.join(TOOLS, "formatters");
const PRETTIER = path.join(FORMATTERS, "node_modules/prettier/bin/prettier.cjs");
const RUFF = path.join(FORMATTERS, "bin", `ruff${EXE}`);

const pipe = (program, args, input, cwd) =>
  execFileSync(program, args, { input, cwd, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });
const parser =
  (program, ...args) =>
  (texts) =>
    JSON.parse(pipe(program, args, JSON.stringify(texts)));

/** Formats `texts` as files in `folder`, with one run of a formatter's CLI. */
function inPlace(folder, extension, texts, program, args) {
  const files = texts.map((text, index) => {
    const file = path.join(folder, `${index}${extension}`);
    fs.writeFileSync(file, text);
    return file;
  });
  pipe(program, [...args, ...files], "", folder);
  return files.map((file) => fs.readFileSync(file, "utf8"));
}

const script = (extension) => ({
  formatter: "Prettier",
  extension,
  step: "  ",
  project: { ".prettierrc": "{}\n" },
  outline: (texts) => texts.map((text) => outlineScript(text, extension)),
  format: (folder, texts, options = []) =>
    inPlace(folder, extension, texts, process.execPath, [PRETTIER, "--write", ...options]),
  snippets: [
    ["const NAME={a:1,'b':[1,2,3]}"],
    ["if(NAME&&other>1){log('x',NAME)}else{log( 2 )}"],
    ["for(const item of NAME){", "→if(!item)continue", "→seen.push({item,at:Date.now()})", "}"],
    ["NAME(firstArgument,secondArgument,{retries:3,timeout:1000,label:'some long label'},x=>x+1)"],
    ["const NAME=rows.filter(row=>row.isReady).map(row=>row.value*2).reduce((sum,n)=>sum+n,0)"],
  ],
  strings: [["NAME(`first", "¶    second ${a+b}", "¶\tthird", "¶`,{a:1})"]],
});

const python = {
  formatter: "Ruff",
  extension: ".py",
  step: "    ",
  project: { "ruff.toml": "" },
  outline: parser("python3", path.join(SOURCES, "outline.py")),
  format: (folder, texts, options = []) =>
    inPlace(folder, ".py", texts, RUFF, [
      "format",
      "--no-cache",
      ...options.flatMap((it) => ["--config", it]),
    ]),
  snippets: [
    ["NAME={'a':1,'b':[1,2,3]}"],
    ["if NAME and other>1 : log('x',NAME)"],
    ["for item in NAME :", "→if not(item):", "→→continue", "→seen.append({'item':item,'at':now( )})"],
    ["NAME(first_argument,second_argument,retries=3,timeout=1000,label='some long label',key=lambda x:x+1)"],
    ["NAME=[row.value*2 for row in rows if row.is_ready and row.value is not None and row.kind!='x']"],
  ],
  strings: [["NAME=render('''first", "¶    second", "¶\tthird", "¶''',a = 1)"]],
};

const rust = {
  formatter: "rustfmt",
  extension: ".rs",
  step: "    ",
  project: { "Cargo.toml": '[package]\nname = "sample"\nedition = "2021"\n' },
  outline: parser(path.join(SOURCES, "target/debug", `outline${EXE}`)),
  format: (folder, texts, options = []) =>
    texts.map((text) =>
      pipe("rustfmt", ["--edition=2021", ...options.flatMap((it) => ["--config", it])], text, folder),
    ),
  snippets: [
    ["let NAME=Point{x:1,y:vec![1,2,3]};"],
    ['if NAME&&other>1{log("x",NAME);}else{log( 2 );}'],
    ["for item in NAME{", "→match item{Some(n)=>seen.push(n+1),None=>continue}", "}"],
    ['NAME(first_argument,second_argument,Options{retries:3,timeout:1000},"some long label",|x|x+1);'],
    ["let NAME:u32=rows.iter().filter(|row|row.is_ready).map(|row|row.value*2).sum();"],
  ],
  strings: [['let NAME=render(r#"first', '¶    "second"', "¶\tthird", '¶"#,a+1);']],
};

const [js, ts] = [script(".js"), script(".ts")];
const spaces = (count) => " ".repeat(count);

/** `restyle` holds the options with which the formatter first puts the sources in a foreign style. */
export const STYLES = [
  { language: js, name: "tabs, spaced brackets", step: "\t", from: "node_modules/jquery/src" },
  { language: js, name: "2 spaces, single quotes", step: spaces(2), from: "node_modules/underscore/modules" },
  { language: js, name: "4 spaces", step: spaces(4), from: "node_modules/moment/src/lib" },
  { language: js, name: "no semicolons", step: spaces(2), from: "node_modules/codemirror/src" },
  { language: js, name: "braces on their own lines", step: spaces(4), from: "node_modules/pixi.js/src" },
  {
    language: ts,
    name: "TypeScript, 8 spaces, width 140",
    step: spaces(8),
    from: "node_modules/rxjs/src/internal",
    restyle: ["--tab-width=8", "--print-width=140", "--single-quote"],
  },
  { language: python, name: "4 spaces, aligned by hand", step: spaces(4), from: "python/docutils" },
  {
    language: python,
    name: "tabs, single quotes",
    step: "\t",
    from: "python/pyasn1",
    restyle: ["format.indent-style='tab'", "format.quote-style='single'"],
  },
  {
    language: python,
    name: "2 spaces, width 60",
    step: spaces(2),
    from: "python/pycparser",
    restyle: ["indent-width=2", "line-length=60"],
  },
  { language: rust, name: "tabs", step: "\t", from: "rust", restyle: ["hard_tabs=true"] },
  {
    language: rust,
    name: "2 spaces, width 70",
    step: spaces(2),
    from: "rust",
    restyle: ["tab_spaces=2", "max_width=70"],
  },
  {
    language: rust,
    name: "8 spaces, braces on their own lines",
    step: spaces(8),
    from: "rust",
    restyle: [
      "tab_spaces=8",
      "max_width=130",
      "brace_style=AlwaysNextLine,control_brace_style=AlwaysNextLine",
    ],
  },
];
