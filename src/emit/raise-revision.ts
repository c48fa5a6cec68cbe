import type { Edits } from "../base/edits.js";
import { InputError } from "../base/errors.js";
import { appendItems, setMember } from "../base/json-edit.js";
import type { Source } from "../base/source.js";
import { applyTextEdits, type TextEdit } from "../base/text-edits.js";
import { type JsonNode, memberAt, stringOf } from "../extension/document/json-node.js";
import type { Extension } from "../extension/extension.js";
import {
  findRevisionDemands,
  findRevisionRule,
  fixedRevision,
  REVISION,
} from "../extension/revision-setting.js";
import {
  type Definition,
  type ExtensionSchema,
  settingsNameOf,
  settingsOf,
} from "../extension/schema.js";
import { SpecFile } from "../extension/spec.js";
import { insertBlock } from "../markdown/edit/insert.js";
import { spanAround } from "../markdown/offset-map.js";
import { findParts } from "../markdown/parts.js";
import { PEERS } from "../mcp/peers.js";
import type { SchemaNode } from "../schema/load/node.js";
import { propertyAt, requiredBy, withConjuncts } from "../schema/structure.js";
import { isTypeScriptFile } from "../schema/typescript/load.js";
import { DocumentTemplates, type WrittenRequirement } from "./documents/document-templates.js";
import { currentSettingsIn, prependMember } from "./documents/spec/example-edit.js";
import { findMigrations } from "./documents/spec/migration.js";
import { addDefinition, pathTo, refuseIgnoredKeywords } from "./schema-edit.js";

export interface RevisionStep {
  from: string;
  to: string;
}

const DESCRIPTION = "The revision of the extension that the peer implements.";

/** Fixes `revision` in the settings of both peers. Gives the files in which the author has to do that. */
export async function raiseInSchema(
  edits: Edits,
  { schema, schemaFiles, files }: Extension,
  step: RevisionStep,
  needsBothPeers: boolean,
): Promise<string[]> {
  if (!schema) return [];
  const own = schema.settings.find(
    ({ node }) => propertyAt([node], REVISION).length > 0 && fixedRevision(node) === undefined,
  );
  if (own) {
    throw new InputError(
      `${own.name} has a setting \`${REVISION}\` that is not fixed to one string, so it cannot mark a break. Run \`bump\` for a new identifier.`,
    );
  }
  const left: string[] = [];
  for (const [index, file] of schemaFiles.entries()) {
    const { root, definitions } = file.graph;
    const nodes = new Set([root, ...definitions.values()]);
    const settings = schema.settings.filter(({ node }) => nodes.has(node));
    // Settings that no file has belong in the main one.
    if (settings.length === 0 && (index > 0 || schema.settings.length > 0)) continue;
    const source =
      isTypeScriptFile(root.file.source.name) && index > 0 ? undefined : files.schemaSource;
    left.push(...(await raiseInFile(edits, { ...file, settings }, source, step, needsBothPeers)));
  }
  return [...new Set(left)];
}

async function raiseInFile(
  edits: Edits,
  schema: ExtensionSchema,
  source: Source | undefined,
  step: RevisionStep,
  needsBothPeers: boolean,
): Promise<string[]> {
  const { name } = schema.graph.root.file.source;
  const typeScript = source?.name ?? (isTypeScriptFile(name) ? name : undefined);
  if (typeScript) {
    const text = edits.read(typeScript);
    const { raiseInTypeScript } = await import("./typescript/code/schema-revision.js");
    const raised = raiseInTypeScript(
      text,
      schema.settings.map((each) => each.name),
      step.to,
    );
    if (raised === undefined || raised === text) return [typeScript];
    edits.write(typeScript, raised);
    if (typeScript === name) return [];
  }

  for (const definition of schema.settings) fixRevision(edits, definition, step.to);
  const lacking = PEERS.filter((peer) => needsBothPeers && settingsOf(schema, peer).length === 0);
  const settings = {
    type: "object",
    properties: { [REVISION]: propertyFor(step.to) },
    required: [REVISION],
  };
  for (const peer of lacking) {
    edits.update(name, (text) => addDefinition(text, schema.graph, settingsNameOf(peer), settings));
  }
  return schema.settings.length + lacking.length > 0 ? [] : [name];
}

function fixRevision(edits: Edits, definition: Definition, revision: string): void {
  const { node } = definition;
  const update = (at: SchemaNode, change: (text: string, path: Array<string | number>) => string) =>
    edits.update(at.file.source.name, (text) => change(text, pathTo(at)));
  const property = withConjuncts(propertyAt([node], REVISION));
  for (const part of property) {
    const { const: constant, enum: values } = part.own;
    if (constant !== undefined) {
      update(part, (text, path) => setMember(text, [...path, "const"], revision));
    }
    if (values) update(part, (text, path) => setMember(text, [...path, "enum"], [revision]));
  }
  const isRequired = requiredBy([node]).includes(REVISION);
  if (property.length === 0 || !isRequired) refuseIgnoredKeywords(definition);
  if (property.length === 0) {
    // An object that is closed in a base would reject a property that is declared outside it.
    const closed = withConjuncts([node]).filter(({ sub }) => sub.additionalProperties);
    for (const holder of new Set([node, ...closed])) {
      update(holder, (text, path) =>
        setMember(text, [...path, "properties", REVISION], propertyFor(revision)),
      );
    }
  }
  if (!isRequired) {
    update(node, (text, path) => appendItems(text, [...path, "required"], [REVISION]));
  }
}

function propertyFor(revision: string) {
  return { description: DESCRIPTION, type: "string", const: revision };
}

/** Puts the revision into the spec's examples and requirements, with the rule if the spec lacks it. */
export function raiseInSpec(
  edits: Edits,
  extension: Extension,
  step: RevisionStep,
): WrittenRequirement[] {
  const { specFiles, identifier } = extension;
  const isDemanded = specFiles.some((file) => findRevisionDemands(file).length > 0);
  for (const file of specFiles) {
    const { text } = file.document;
    const migrations = findMigrations(file.document);
    const inExamples = currentSettingsIn(file, identifier).flatMap(({ node }) =>
      declareIn(text, node, step),
    );
    const inProse = findRevisionDemands(file)
      .filter(({ value, start }) => value === step.from && !spanAround(migrations, start))
      .map(({ start, end }) => ({ start, end, text: step.to }));
    edits.write(file.name, applyTextEdits(text, [...inExamples, ...inProse]));
  }

  const withRule = specFiles.find((file) => findRevisionRule(file));
  const name = (withRule ?? specFiles[0])?.name;
  const templates = new DocumentTemplates(["base"], { revision: step.to });
  const paragraphs = [
    ...(withRule ? [] : [templates.render("revision-rule").trim()]),
    ...(isDemanded ? [] : [templates.renderRequirement("declare-revision")]),
  ];
  if (name === undefined || paragraphs.length === 0) return [];
  edits.update(name, (text) =>
    insertBlock(text, findPlace(new SpecFile({ name, text })), paragraphs.join("\n\n")),
  );
  return templates.written;
}

function declareIn(text: string, settings: JsonNode, { from, to }: RevisionStep): TextEdit[] {
  const declared = memberAt(settings, REVISION);
  if (declared) {
    const { start, end } = declared;
    return stringOf(declared) === from ? [{ start: start + 1, end: end - 1, text: to }] : [];
  }
  return [prependMember(text, settings, REVISION, to)];
}

/** Below the rule, or else below the text that opens the section on settings or negotiation. */
function findPlace(file: SpecFile): number {
  const { document } = file;
  const parts = findParts(document).filter(({ level }) => level > 1);
  const rule = findRevisionRule(file);
  const anchor =
    rule ??
    [/settings/i, /negotiat|capabilit/i, /versioning|compatib/i]
      .map((title) => parts.find((part) => title.test(part.title)))
      .find(Boolean);
  const next = anchor && parts.find(({ start }) => start > anchor.start);
  return next?.start ?? document.text.length;
}
