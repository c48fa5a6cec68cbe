import { posix } from "node:path";
import { syntaxChecksumOf } from "../../emit/typescript/code/syntax-checksum.js";
import type { CodeFile } from "../references.js";
import { type HarnessModule, STARTED_BY, TEMPLATE_TESTS, VERIFIER } from "./harness-modules.js";

type Code = CodeFile<HarnessModule>;

/**
 * The modules that stay, each with the reason, or without one if another's explains it. An edit has
 * to go on working, so a module stays together with every one through which code reaches it.
 */
export function chooseKeptHarness(
  present: Map<HarnessModule, Code>,
  authors: Code[],
): Map<HarnessModule, string | undefined> {
  const kept = new Map<HarnessModule, string | undefined>();
  const own = [...authors];
  const differing: HarnessModule[] = [];
  for (const [module, file] of present) {
    const checksum = syntaxChecksumOf(file.text) ?? "";
    if (module.differing.includes(checksum)) differing.push(module);
    else if (!module.alike.includes(checksum)) {
      kept.set(module, "has code that its successor lacks");
      own.push(file);
    }
  }
  const keep = (module: HarnessModule, reason: string) => {
    if (!kept.has(module)) kept.set(module, reason);
  };

  const importsOf = (file: Code | undefined) => file?.references.map(({ module }) => module) ?? [];
  for (const file of own) {
    for (const module of present.keys()) {
      const reason = whyUnmovable(file, module);
      if (reason) keep(module, reason);
    }
    const reached = new Set(importsOf(file));
    for (const module of reached)
      for (const next of importsOf(present.get(module))) reached.add(next);
    const relied = differing.filter((module) => reached.has(module));
    if (relied.length === 0 || TEMPLATE_TESTS.includes(syntaxChecksumOf(file.text) ?? "")) continue;
    for (const module of relied) keep(module, `has values that ${file.path} may rely on`);
  }

  for (const module of kept.keys()) {
    for (const [other, file] of present) {
      const isPartner =
        STARTED_BY[other.path] === module.path || STARTED_BY[module.path] === other.path;
      if (!kept.has(other) && (isPartner || importsOf(file).includes(module))) {
        kept.set(other, undefined);
      }
    }
  }
  return kept;
}

/** Only a relative import can be led to the successor. */
function whyUnmovable(file: Code, module: HarnessModule): string | undefined {
  const references = file.references.filter((reference) => reference.module === module);
  if (references.some(({ replacement }) => !replacement)) return `is named in ${file.path}`;
  const scripts = file.strings.filter((text) => text.endsWith(".ts"));
  const fileNameOf = (path: string) => `${posix.basename(path)}.ts`;
  // The verifier finds a script by its name, beside itself.
  const moving = Object.keys(STARTED_BY).filter((path) => STARTED_BY[path] === VERIFIER);
  if (file.references.some((reference) => reference.module.path === VERIFIER)) {
    const other = scripts.find((name) => !moving.map(fileNameOf).includes(name));
    return other && module.path === VERIFIER ? `starts ${other} for ${file.path}` : undefined;
  }
  return scripts.includes(fileNameOf(module.path)) ? `is named in ${file.path}` : undefined;
}
