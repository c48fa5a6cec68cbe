import type { Plugin } from "rolldown";
import { parseSync, Visitor } from "rolldown/utils";
import { applyTextEdits, type TextEdit } from "../src/base/text-edits.js";

/** How rolldown imports a file of the bundle, a module of Node, and a CommonJS package. */
const IMPORT = /^(?:const|let|var) ((?:require|node|import)_[\w$]+) = (.*\brequire[_(].*\));$/gm;
const LIVE_EXPORT =
  /^Object\.defineProperty\(exports, (["'][\w$]+["']), \{\s+enumerable: true,\s+get: function \(\) \{\s+return ([\w$]+);\s+\}\s+\}\);$/gm;
const UNICODE_SET = /\\p\{/i;
const CONSTANT = /^(?:(?:async )?function\*? ([\w$]+)|const ([\w$]+)|var ([\w$]+) = class)/gm;

/**
 * A file of the bundle, or a module of Node, loads when one of its names is first used. So a plain
 * `import` of the pattern parser or of node:crypto costs nothing in a run that does not need it.
 * This is sound as long as no module is imported for its side effects.
 */
export const loadOnFirstUse: Plugin = {
  name: "load-on-first-use",
  renderChunk: (code) => deferUnicodeSets(exportPlainly(deferImports(code))),
};

/** Each name starts as a stand-in, whose first use loads the module and puts it in its place. */
function deferImports(code: string): string {
  return code.replace(IMPORT, (statement, name: string, call: string) => {
    // The default import of a module of Node is wrapped at once.
    if (code.includes(`\n${name} = `)) return statement;
    return `var ${name} = new Proxy({}, { get: (_, key) => (${name} = ${call})[key] });`;
  });
}

/**
 * V8 builds the sets of a literal such as `/\p{L}/u` whenever it parses the code around it, even
 * code that never runs. A call of `RegExp` builds them only when it runs.
 */
function deferUnicodeSets(code: string): string {
  if (!UNICODE_SET.test(code)) return code;
  const edits: TextEdit[] = [];
  new Visitor({
    Literal(node) {
      if (!("regex" in node) || !UNICODE_SET.test(node.regex.pattern)) return;
      const parts = [node.regex.pattern, node.regex.flags].map((part) => JSON.stringify(part));
      edits.push({ start: node.start, end: node.end, text: ` new RegExp(${parts.join(", ")})` });
    },
  }).visit(parseSync("chunk.cjs", code).program);
  return applyTextEdits(code, edits);
}

/** rolldown gives each export a getter, which V8 must compile and call. A constant needs none. */
function exportPlainly(code: string): string {
  const constants = new Set([...code.matchAll(CONSTANT)].flatMap((match) => match.slice(1)));
  return code.replace(LIVE_EXPORT, (statement, key: string, name: string) =>
    constants.has(name) ? `exports[${key}] = ${name};` : statement,
  );
}
