import type { Plugin } from "rolldown";

const IMPORT = /^(?:const|let) ((?:require|node)_[\w$]+) = (require\("[^"]+"\));$/gm;
const LIVE_EXPORT =
  /^Object\.defineProperty\(exports, (["'][\w$]+["']), \{\s+enumerable: true,\s+get: function \(\) \{\s+return ([\w$]+);\s+\}\s+\}\);$/gm;
const CONSTANT = /^(?:(?:async )?function\*? ([\w$]+)|const ([\w$]+)|var ([\w$]+) = class)/gm;

/**
 * A file of the bundle, or a module of Node, loads when one of its names is first used. So a plain
 * `import` of the pattern parser or of node:crypto costs nothing in a run that does not need it.
 * This is sound as long as no module is imported for its side effects.
 */
export const loadOnFirstUse: Plugin = {
  name: "load-on-first-use",
  renderChunk: (code) => exportPlainly(deferImports(code)),
};

function deferImports(code: string): string {
  const deferred = new Map<string, string>();
  const rest = code.replace(IMPORT, (statement, name: string, call: string) => {
    // A default import is wrapped at once.
    if (code.includes(`\n${name} = `)) return statement;
    deferred.set(name, `(${name} ??= ${call})`);
    return `var ${name};`;
  });
  return rest.replace(/(?<!var )\b(?:require|node)_[\w$]+/g, (name) => deferred.get(name) ?? name);
}

/** rolldown gives each export a getter, which V8 must compile and call. A constant needs none. */
function exportPlainly(code: string): string {
  const constants = new Set([...code.matchAll(CONSTANT)].flatMap((match) => match.slice(1)));
  return code.replace(LIVE_EXPORT, (statement, key: string, name: string) =>
    constants.has(name) ? `exports[${key}] = ${name};` : statement,
  );
}
