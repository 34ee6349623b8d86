// Keeps the programs of a project's own TypeScript 5 or 6 warm. It writes nothing in the project.
"use strict";

const fs = require("node:fs");
const modules = require("node:module");
const path = require("node:path");

/** @typedef {import("typescript").Diagnostic} Diagnostic */
/** @typedef {import("typescript").SourceFile} SourceFile */
/** @typedef {import("typescript").ParsedCommandLine} Parsed */
/**
 * @typedef {object} Project
 * @property {Parsed} parsed
 * @property {string[]} configs
 * @property {import("typescript").Program} [program]
 * @property {boolean} [isCurrent]
 */

let library = "";
/** @returns {typeof import("typescript")} */
const typescript = () => require(library);

/** The texts that were given. `undefined` is a missing file. @type {Map<string, string | undefined>} */
const given = new Map();
/** Parsed files by name, then by the settings that they depend on. @type {Map<string, Map<string, SourceFile>>} */
const sources = new Map();
/** @type {Map<string, Project>} */
const projects = new Map();
/** The real folder of each package. @type {Map<string, string>} */
const links = new Map();

/** @param {string} file */
const normal = (file) => file.replaceAll(path.sep, "/");

/**
 * Texts are given under real paths, but a workspace package is reached through its link.
 * @param {string} file
 */
function unlinked(file) {
  const [, link, rest] = /^(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)(\/.*)$/.exec(file) ?? [];
  if (link === undefined) return file;
  if (!links.has(link)) links.set(link, normal(realpath(link)));
  return `${links.get(link)}${rest}`;
}

/** @param {string} file */
const realpath = (file) => typescript().sys.realpath?.(file) ?? file;

/** @param {string} file */
function readFile(file) {
  return given.has(unlinked(file)) ? given.get(unlinked(file)) : typescript().sys.readFile(file);
}

/** @param {string} file */
function fileExists(file) {
  return given.has(unlinked(file)) ? readFile(file) !== undefined : typescript().sys.fileExists(file);
}

/** @param {string} folder */
function givenBelow(folder) {
  const prefix = unlinked(folder.endsWith("/") ? folder : `${folder}/`);
  const files = [...given].filter(([file, text]) => file.startsWith(prefix) && text !== undefined);
  return files.map(([file]) => file.slice(prefix.length));
}

/** @param {string} folder */
function names(folder) {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

/** @param {string} folder */
function entries(folder) {
  const { sys } = typescript();
  const directories = new Set(sys.getDirectories(folder));
  const files = new Set(
    names(folder).filter((name) => !directories.has(name) && fileExists(`${folder}/${name}`)),
  );
  for (const [name = "", ...rest] of givenBelow(folder).map((file) => file.split("/"))) {
    (rest.length > 0 ? directories : files).add(name);
  }
  return { files: [...files], directories: [...directories] };
}

/** @param {string} config */
function parse(config) {
  const ts = typescript();
  const { matchFiles } = /** @type {any} */ (ts);
  const { useCaseSensitiveFileNames } = ts.sys;
  const configs = [config];
  const parsed = ts.getParsedCommandLineOfConfigFile(config, undefined, {
    ...ts.sys,
    fileExists,
    readFile: (file) => (configs.push(file), readFile(file)),
    // The compiler's own matching of `include` and `exclude`, over the given files as well.
    readDirectory: (root, extensions, exclude, include, depth) =>
      matchFiles(
        root,
        extensions,
        exclude,
        include,
        useCaseSensitiveFileNames,
        root,
        depth,
        entries,
        realpath,
      ),
    onUnRecoverableConfigFileDiagnostic() {},
  });
  return { parsed: parsed ?? { fileNames: [], options: {}, errors: [] }, configs };
}

/** @param {Parsed} parsed */
function createHost({ options }) {
  const ts = typescript();
  const settings = ts.createDocumentRegistry().getKeyForCompilationSettings(options);
  return Object.assign(ts.createCompilerHost(options), {
    readFile,
    fileExists,
    realpath: (/** @type {string} */ file) => realpath(unlinked(file)),
    writeFile() {},
    directoryExists: (/** @type {string} */ folder) =>
      ts.sys.directoryExists(folder) || givenBelow(folder).length > 0,
    getParsedCommandLine: (/** @type {string} */ config) =>
      fileExists(config) ? project(config).parsed : undefined,
    useSourceOfProjectReferenceRedirect: () => true,
    jsDocParsingMode: ts.JSDocParsingMode?.ParseForTypeErrors,
    /** @type {import("typescript").CompilerHost["getSourceFile"]} */
    getSourceFile(file, how) {
      const key = `${settings} ${typeof how === "object" ? how.impliedNodeFormat : how}`;
      const variants = sources.get(file) ?? new Map();
      if (variants.has(key)) return variants.get(key);
      const text = readFile(file);
      if (text === undefined) return undefined;
      sources.set(file, variants.set(key, ts.createSourceFile(file, text, how)));
      return variants.get(key);
    },
  });
}

/** @param {string} config @returns {Project} */
function project(config) {
  const known = projects.get(config) ?? parse(config);
  projects.set(config, known);
  return known;
}

/** @param {string} config */
function program(config) {
  const known = project(normal(config));
  if (known.program && known.isCurrent) return known.program;
  const { fileNames, options, projectReferences } = known.parsed;
  known.program = typescript().createProgram({
    rootNames: fileNames,
    options,
    projectReferences,
    host: createHost(known.parsed),
    oldProgram: known.program,
    configFileParsingDiagnostics: typescript().getConfigFileParsingDiagnostics(known.parsed),
  });
  known.isCurrent = true;
  return known.program;
}

/**
 * @param {readonly Diagnostic[]} diagnostics
 * @param {string} config Where an error without a place is put.
 */
function errors(diagnostics, config, syntax = false) {
  const ts = typescript();
  return ts
    .sortAndDeduplicateDiagnostics(diagnostics)
    .filter(({ category }) => category === ts.DiagnosticCategory.Error)
    .map(({ file, start, code, messageText }) => {
      const { line, character } = file?.getLineAndCharacterOfPosition(start ?? 0) ?? {
        line: 0,
        character: 0,
      };
      const message = ts.flattenDiagnosticMessageText(messageText, "\n");
      return {
        file: file?.fileName ?? config,
        line: line + 1,
        column: character + 1,
        code: `TS${code}`,
        message,
        syntax,
      };
    });
}

/** @param {string} file */
exports.use = (file) => {
  library = file;
  // The cache that `tsc` itself uses from Node 22 on. A worker is killed, so it is saved now.
  modules.enableCompileCache?.();
  typescript();
  modules.flushCompileCache?.();
};

/** @param {[string, string | null][]} texts */
exports.setTexts = (texts) => {
  for (const [name, text] of texts) {
    const file = normal(name);
    const [source] = sources.get(file)?.values() ?? [];
    given.set(file, text ?? undefined);
    if (source?.text === text) continue;
    sources.delete(file);
    // Anything but a new text for a source can change what configs list and what imports mean.
    if (!source || text === null || file.endsWith(".json")) projects.clear();
    if (file.endsWith("/package.json")) sources.clear();
    for (const known of projects.values()) known.isCurrent &&= !known.program?.getSourceFile(file);
  }
};

/** @param {string[]} files */
exports.reread = (files) => {
  for (const file of files) sources.delete(normal(file));
  projects.clear();
};

/** @param {string} config */
exports.describe = (config) => {
  const host = { ...typescript().sys, onUnRecoverableConfigFileDiagnostic() {} };
  const parsed = typescript().getParsedCommandLineOfConfigFile(normal(config), undefined, host);
  const { fileNames, options, projectReferences } = parsed ?? {};
  return { fileNames, options, projectReferences };
};

/** @param {string} config */
exports.load = (config) => {
  const loaded = program(config);
  const own = loaded.getSourceFiles().filter((file) => !loaded.isSourceFileDefaultLibrary(file));
  return {
    files: own.map((file) => file.fileName),
    configs: project(normal(config)).configs,
    problems: errors(
      [...loaded.getConfigFileParsingDiagnostics(), ...loaded.getOptionsDiagnostics()],
      config,
    ),
  };
};

/** @param {{ config: string, files: string[] }} request */
exports.check = ({ config, files }) => {
  const loaded = program(config);
  const { declaration, composite } = loaded.getCompilerOptions();
  return files.flatMap((name) => {
    const file = loaded.getSourceFile(name);
    if (!file) return [];
    const semantic = loaded.getSemanticDiagnostics(file);
    const emit = declaration || composite ? loaded.getDeclarationDiagnostics(file) : [];
    // Early 5.x also calls a name that it cannot find private.
    const echoes = new Set(semantic.map(({ start }) => start));
    return [
      ...errors(loaded.getSyntacticDiagnostics(file), config, true),
      ...errors([...semantic, ...emit.filter(({ start }) => !echoes.has(start))], config),
    ];
  });
};

/** @param {{ config: string, file: string }} request */
exports.declarations = ({ config, file }) => {
  const loaded = program(config);
  const source = loaded.getSourceFile(file);
  if (!source || loaded.getCompilerOptions().stripInternal) return null;
  let text = null;
  /** @type {import("typescript").WriteFileCallback} */
  const keep = (name, emitted) => void (name.endsWith(".map") || (text = emitted));
  // The last argument is how the compiler's own builder gets declarations under `noEmit`.
  const { diagnostics } = /** @type {any} */ (loaded).emit(source, keep, undefined, true, undefined, true);
  return diagnostics.length === 0 ? text : null;
};
