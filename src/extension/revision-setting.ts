import type { ProseBlock, Span } from "../markdown/model.js";
import type { SchemaNode } from "../schema/load/node.js";
import { constantOf, propertyAt } from "../schema/structure.js";
import { memberAt, stringOf } from "./document/json-node.js";
import type { Extension } from "./extension.js";
import { keywordsIn } from "./prose/keywords.js";
import { sentencesIn } from "./prose/sentences.js";
import { type ExtensionSchema, readSchema } from "./schema.js";
import type { SpecFile } from "./spec.js";

/** The setting by which SEP-3392 lets an extension break compatibility under one identifier. */
export const REVISION = "revision";
export const FIRST_REVISION = "1";

const UNKNOWN =
  /\b(?:unknown|unrecogni[sz]ed|unsupported|not (?:know|recogni[sz]e|support|implement))/i;
const TURNS_OFF =
  /\b(?:NOT (?:enable|activate|use|negotiate)|(?:as|were) (?:absent|undeclared|not declared)|disable|refuse|reject)\b/;

/** Numbers and dates both sort as a reader expects. */
export function compareRevisions(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}

/** The value to which a settings definition fixes `revision`. */
export function fixedRevision(settings: SchemaNode): string | undefined {
  const value = constantOf(propertyAt([settings], REVISION));
  return typeof value === "string" ? value : undefined;
}

/** The runtime declares and checks this one, so the author's code never meets it. */
export function isRevisionSetting(settings: SchemaNode, name: string): boolean {
  return name === REVISION && fixedRevision(settings) !== undefined;
}

export interface RevisionSetting {
  /** The highest that any file states. */
  value: string;
  isInSchema: boolean;
  /** Whether one peer's settings, or one of the files, have another. */
  isDisputed: boolean;
}

export function readRevision(extension: Extension): RevisionSetting {
  const { schema, schemaSource, spec = [] } = extension.files;
  const schemas = [
    schema && extension.schema,
    schemaSource?.text.includes(REVISION) ? readSchema(schemaSource) : undefined,
  ];
  const inSchema = schemas.flatMap((each) => (each ? revisionsIn(each) : []));
  const inSpec = spec.some(({ text }) => /["`']revision["`':]|revision:/.test(text))
    ? extension.specFiles.flatMap((file) => revisionsInSpec(file, extension.identifier))
    : [];
  // A spec may also show what peers of an earlier revision declare.
  const stated = [...inSchema, ...inSpec.sort(compareRevisions).slice(-1)].sort(compareRevisions);
  return {
    value: stated.at(-1) ?? FIRST_REVISION,
    isInSchema: inSchema.length > 0,
    isDisputed: new Set(stated).size > 1,
  };
}

function revisionsIn({ settings }: ExtensionSchema): string[] {
  const values = settings.map(({ node }) => fixedRevision(node));
  return values.some(Boolean) ? values.map((value) => value ?? FIRST_REVISION) : [];
}

function revisionsInSpec(file: SpecFile, identifier: string): string[] {
  const shown = file
    .settingsOf(identifier)
    .filter(({ showsUnknown }) => !showsUnknown)
    .flatMap(({ node }) => stringOf(memberAt(node, REVISION)) ?? []);
  return [...shown, ...findRevisionDemands(file).map(({ value }) => value)];
}

/** The values in sentences such as: A peer MUST declare `revision` as `"2"`. Spans are in offsets. */
export function findRevisionDemands(file: SpecFile): Array<Span & { value: string }> {
  return requirementsOnRevision(file).flatMap(({ block, text, start }) => {
    const [quoted, another] = text.matchAll(/"([^"\s]*\d[^"\s]*)"/g);
    if (!quoted?.[1] || another || UNKNOWN.test(text) || /\bNOT\b/.test(text)) return [];
    const at = block.offsetAt(start + quoted.index + 1);
    return { value: quoted[1], start: at, end: at + quoted[1].length };
  });
}

/** The paragraph that tells peers to leave the extension off for a revision that they do not know. */
export function findRevisionRule(file: SpecFile): ProseBlock | undefined {
  return requirementsOnRevision(file).find(({ text }) => UNKNOWN.test(text) && TURNS_OFF.test(text))
    ?.block;
}

export function statesRevisionRule({ specFiles, schema }: Extension): boolean {
  // Without a spec, peers are built from the schema, which rejects any other revision.
  if (specFiles.length === 0) return schema !== undefined && revisionsIn(schema).length > 0;
  return specFiles.some((file) => findRevisionRule(file));
}

/** The sentences with a MUST or SHOULD that name the setting in code, unlike a protocol revision. */
function requirementsOnRevision({ document }: SpecFile) {
  return document.prose.flatMap((block) => {
    const names = block.codeSpans.filter(({ start, end }) =>
      /^"?revision\b"?(?::.*)?$/.test(block.text.slice(start, end)),
    );
    if (names.length === 0) return [];
    return sentencesIn(block).filter((sentence) => {
      const isInside = ({ start }: Span) => sentence.start <= start && start < sentence.end;
      const demands = keywordsIn(block).some(
        (keyword) => isInside(keyword) && keyword.level !== "may" && !keyword.mentioned,
      );
      return demands && names.some(isInside);
    });
  });
}
