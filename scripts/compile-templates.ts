import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { transformSync } from "esbuild";
import Handlebars from "handlebars";
import { parse, stringify } from "yaml";
import { listFiles } from "../src/base/list-files.js";
import { packageRoot, readOwnPackageJson } from "../src/base/package-info.js";
import { compiledPath } from "../src/emit/templates/compiled.js";
import { findKeywords } from "../src/extension/prose/keywords.js";

/** Source code by member name. */
type Members = Record<string, string | undefined>;

interface RequirementsFile {
  tools?: Record<string, string>;
  requirements: Record<
    string,
    { id?: string; sentence?: string; formerly?: string; comment?: string; checks: string }
  >;
}

const TEMPLATES_FOLDER = join(packageRoot, "templates");
const REQUIREMENTS_FILE = "_requirements.yaml";

/** Turns templates/ into what `create` and `add` read: a module for each folder of each emitter. */
export async function compileTemplates(): Promise<void> {
  for (const emitter of readdirSync(TEMPLATES_FOLDER)) {
    for (const name of readdirSync(join(TEMPLATES_FOLDER, emitter))) {
      const folder = `${emitter}/${name}`;
      const own = readFolder(folder);
      // A slot is filled for the base's files, or for the folder's own.
      const users = [...readFolder(`${emitter}/base`).values(), ...own.values()].join("");
      const slotsMatching = (pattern: RegExp): string[] => users.match(pattern) ?? [];
      const knownSlots = slotsMatching(/(?<=\{\{#?> )[\w-]+/g);
      const files: Members = {};
      const slots: Members = {};
      let requirements: Members = {};
      // In the base, a slot without a default is empty.
      if (name === "base") {
        for (const slot of slotsMatching(/(?<=\{\{> )[\w-]+/g)) slots[slot] = compile("");
      }
      for (const [path, text] of own) {
        const slot = path.match(/^_slots\/(.+)\.hbs$/)?.[1];
        if (slot && !knownSlots.includes(slot)) throw new Error(`${folder}/${path} fills no slot.`);
        if (slot) slots[slot] = compile(text);
        else if (path === REQUIREMENTS_FILE) requirements = compileRequirements(parse(text));
        else if (path.endsWith(".hbs")) files[path.slice(0, -".hbs".length)] = compile(text);
        else files[path] = JSON.stringify(text);
      }
      const source = `module.exports = ${printObject({
        files: printObject(files),
        slots: printObject(slots),
        requirements: printObject(requirements),
      })};`;
      mkdirSync(dirname(compiledPath(folder)), { recursive: true });
      writeFileSync(compiledPath(folder), transformSync(source, { minify: true }).code);
    }
  }
}

/** Does here what would otherwise make `create` load a reader of Markdown or of YAML. */
function compileRequirements({ tools = {}, requirements }: RequirementsFile): Members {
  const records = Object.entries(requirements).map(([key, record]) => {
    const { id = key, sentence, formerly, comment, checks } = record;
    const called = Object.entries(tools).filter(([role]) => checks.includes(`call: ${role}\n`));
    const members = {
      id: compileIfNeeded(id),
      ...(sentence && compileSentence(sentence)),
      ...(formerly && { formerText: compileIfNeeded(formerly) }),
      comment: JSON.stringify(comment),
      checks: compileIfNeeded(checks),
      tools: JSON.stringify(Object.fromEntries(called)),
    };
    return [key, printObject(members)];
  });
  return Object.fromEntries(records);
}

function compileSentence(sentence: string): Members {
  const [keyword, another] = findKeywords(sentence);
  if (!keyword || keyword.level === "may" || another) {
    throw new Error(`"${sentence}" needs one MUST or SHOULD.`);
  }
  const text = sentence.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1");
  // Their grammar keeps these free of YAML's marks. Any other value may hold some.
  const sample = text.replace(/\{\{(?:identifier|[^{}]*revisions\.\w+)\}\}/g, "name");
  const isPlain = !sample.includes("{{") && stringify(sample, { lineWidth: 0 }) === `${sample}\n`;
  return {
    level: JSON.stringify(keyword.level),
    subject: compileIfNeeded(sentence.slice(0, keyword.start)),
    predicate: compileIfNeeded(`**${keyword.term}**${sentence.slice(keyword.end)}`),
    text: compileIfNeeded(text),
    needsQuotes: JSON.stringify(!isPlain),
  };
}

/** Handlebars gives each expression its position, for errors. Those are a quarter of the code. */
const POSITION = /\{"start":\{"line":\d+,"column":\d+\},"end":\{"line":\d+,"column":\d+\}\}/g;

/** Each block also gets a function of its own for runtimes that are older than ours. */
const LOOKUP_FALLBACK = /(?<=container\.lookupProperty) \|\| function\(.*?return undefined\s+\}/gs;

function compile(text: string): string {
  const code = Handlebars.precompile(text, {
    noEscape: true,
    strict: true,
    // Otherwise every value is compiled for both cases, that of a helper and that of a value.
    knownHelpers: helpersCalledIn(text),
    knownHelpersOnly: true,
    // Only names such as `@key` read it.
    data: /\{\{[^}]*@/.test(text),
  });
  return String(code)
    .replace(POSITION, "null")
    .replaceAll(',"loc":null', "")
    .replace(LOOKUP_FALLBACK, "");
}

/** A helper is what opens a block or takes arguments. */
function helpersCalledIn(text: string): Record<string, true> {
  const helpers: Record<string, true> = {};
  const visitor = new (class extends Handlebars.Visitor {
    override accept(node: hbs.AST.Node): void {
      const { path, params } = (node ?? {}) as Partial<hbs.AST.MustacheStatement>;
      if (path && "original" in path && (params?.length || node.type === "BlockStatement")) {
        helpers[String(path.original)] = true;
      }
      super.accept(node);
    }
  })();
  visitor.accept(Handlebars.parse(text));
  return helpers;
}

function compileIfNeeded(text: string): string {
  return text.includes("{{") ? compile(text) : JSON.stringify(text);
}

function printObject(members: Members): string {
  const given = Object.entries(members).filter(([, code]) => code !== undefined);
  return `{${given.map(([name, code]) => `${JSON.stringify(name)}: ${code}`)}}`;
}

function readFolder(name: string): Map<string, string> {
  const folder = join(TEMPLATES_FOLDER, name);
  const paths = listFiles(folder, "").sort();
  return new Map(
    paths.map((path) => [path, withTestedRanges(readFileSync(join(folder, path), "utf8"))]),
  );
}

/** A project claims only the versions of the SDK that this repository's tests run with. */
function withTestedRanges(text: string): string {
  return text.replace(/"([^"]+)": "\[tested\]"/g, (_, name: string) => {
    const range = (readOwnPackageJson().devDependencies as Record<string, string>)[name];
    if (!range?.startsWith("~")) throw new Error(`package.json needs a ~ range for ${name}.`);
    return `"${name}": "${range}"`;
  });
}
