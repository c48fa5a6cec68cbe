import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../base/group-by.js";
import { isJsonObject, type JsonValue } from "../../base/json.js";
import { applyTextEdits, type TextEdit } from "../../base/text-edits.js";
import { errorsMatching } from "../../extension/declarations.js";
import { bindingMessagesOf } from "../../extension/document/binding.js";
import { findShownPlaces } from "../../extension/document/holders.js";
import {
  isMember,
  type JsonNode,
  memberAt,
  membersOf,
  stringOf,
  toJson,
} from "../../extension/document/json-node.js";
import type { Extension } from "../../extension/extension.js";
import type { Attachment } from "../../extension/features.js";
import { isRevisionSetting } from "../../extension/revision-setting.js";
import { type ExtensionSchema, settingsOf } from "../../extension/schema.js";
import { SpecFile } from "../../extension/spec.js";
import { spanAround } from "../../markdown/offset-map.js";
import { COMMON_FIELDS } from "../../mcp/names.js";
import { asObject, Examples } from "../../schema/example.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { propertyAt, requiredBy, withConjuncts } from "../../schema/structure.js";
import { findMigrations } from "../documents/spec/migration.js";
import { ExampleEdits } from "./example-edits.js";
import { isExampleSetting } from "./worked-example.js";

/** A value of the extension's in an example, with its schemas before the change and after. */
interface ShownValue {
  node: JsonNode;
  old: SchemaNode[];
  /** Undefined for an attachment that no longer goes there. */
  now?: SchemaNode[];
  /** A declaration shows the settings that it was written for, and not all that there are. */
  isDeclaration?: boolean;
}

export interface ExampleOptions {
  /** The author's examples get a value that is now required, too, and lose one that they got so. */
  completesAll?: boolean;
  /** They lose any value that the schema has lost. */
  force?: boolean;
}

/** What the core protocol puts beside the extension's members. */
const CORE_MEMBERS = ["_meta", "resultType"];

/**
 * Keeps a file's examples valid. An example is the tool's while each of the extension's values in
 * it is the one that the tool would have shown there.
 */
export function followExamples(
  file: SpecFile,
  before: ExtensionSchema,
  { validSchema: after, identifier }: Extension,
  { completesAll, force }: ExampleOptions,
): TextEdit[] {
  const migrations = findMigrations(file.document);
  const values = new ValueEdits(file.document.text, force);
  const shown = [
    ...findSettings(file, before, after, identifier),
    ...findContents(file, before, after),
    ...findAttached(file, before, after, identifier),
  ].filter(({ node }) => !spanAround(migrations, node.start));
  const fenceOf = ({ start }: JsonNode) => spanAround(file.document.fences, start);
  const edited = new Set(
    shown.filter(({ node, old }) => !values.isOurs(node, old)).map(({ node }) => fenceOf(node)),
  );

  for (const { node, attachment, rest, isLacking } of findShownPlaces(
    file,
    after.attachments,
    identifier,
  )) {
    if (!isLacking || spanAround(migrations, node.start)) continue;
    if (completesAll || !edited.has(fenceOf(node))) values.attach(node, rest, attachment);
  }
  for (const [fence, inFence] of groupBy(shown, ({ node }) => fenceOf(node))) {
    if (edited.has(fence) && !completesAll) continue;
    for (const value of inFence) values.follow(value, !edited.has(fence));
  }
  return values.edits.list();
}

/** New Markdown, with a value of each required attachment in the examples that `lint` would miss it in. */
export function withRequiredValues(markdown: string, extension: Extension): string {
  const required = extension.validSchema.attachments.filter(({ isRequired }) => isRequired);
  if (required.length === 0) return markdown;
  const values = new ValueEdits(markdown);
  const file = new SpecFile({ name: "", text: markdown });
  for (const place of findShownPlaces(file, required, extension.identifier)) {
    if (place.isLacking) values.attach(place.node, place.rest, place.attachment);
  }
  return applyTextEdits(markdown, values.edits.list());
}

function findSettings(
  file: SpecFile,
  before: ExtensionSchema,
  after: ExtensionSchema,
  identifier: string,
): ShownValue[] {
  return file.settingsOf(identifier).flatMap(({ node, side }) => {
    const nodesIn = (schema: ExtensionSchema) => settingsOf(schema, side).map((own) => own.node);
    return side ? { node, old: nodesIn(before), now: nodesIn(after), isDeclaration: true } : [];
  });
}

/** Params, results and the data of errors. */
function findContents(file: SpecFile, before: ExtensionSchema, after: ExtensionSchema) {
  const errors = new Map(after.errors.map(({ definition }) => [definition.name, definition]));
  return bindingMessagesOf(file).flatMap(({ method = "", params, result, error }): ShownValue[] => {
    const pair = (node?: JsonNode, old?: SchemaNode, now?: SchemaNode, ...path: string[]) =>
      node && old && now
        ? [{ node, old: propertyAt([old], ...path), now: propertyAt([now], ...path) }]
        : [];
    if (error) {
      const [code, message] = [memberAt(error, "code"), memberAt(error, "message")];
      const old = errorsMatching(before.errors, code?.value, stringOf(message))[0]?.definition;
      return pair(memberAt(error, "data"), old?.node, old && errors.get(old.name)?.node);
    }
    const [old, now] = [before.messages.get(method), after.messages.get(method)];
    if (!result) return pair(params, old?.node, now?.node, "params");
    const isComplete = (stringOf(memberAt(result, "resultType")) ?? "complete") === "complete";
    return isComplete ? pair(result, old?.result?.node, now?.result?.node) : [];
  });
}

function findAttached(
  file: SpecFile,
  before: ExtensionSchema,
  after: ExtensionSchema,
  identifier: string,
): ShownValue[] {
  const present = (attachments: Attachment[]) =>
    findShownPlaces(file, attachments, identifier).filter(({ rest }) => rest.length === 0);
  const now = new Map(present(after.attachments).map((each) => [each.node, each.attachment]));
  return present(before.attachments).map(({ node, attachment }) => {
    const definition = now.get(node)?.definition;
    return { node, old: [attachment.definition.node], now: definition && [definition.node] };
  });
}

class ValueEdits {
  readonly edits: ExampleEdits;
  readonly #examples = new Examples();

  constructor(
    text: string,
    private readonly force = false,
  ) {
    this.edits = new ExampleEdits(text);
  }

  /** Whether it is the tool's value for these schemas, perhaps without some optional members. */
  isOurs(node: JsonNode, nodes: SchemaNode[], whole?: JsonValue): boolean {
    const example = whole ?? this.#examples.full(nodes);
    if (node.isAbridged) return false;
    if (isDeepStrictEqual(toJson(node), example) || isExampleSetting(nodes, node.value))
      return true;
    if (node.type !== "object") return false;
    return membersOf(node).every((member) => {
      const { name } = member.key;
      if (CORE_MEMBERS.includes(name) || nodes.some((own) => isRevisionSetting(own, name)))
        return true;
      const own = propertyAt(nodes, name);
      const inWhole = asObject(example)[name];
      if (inWhole !== undefined && this.isOurs(member, own, inWhole)) return true;
      return own.length > 0 && this.isOurs(member, own);
    });
  }

  attach(object: JsonNode, path: string[], { definition }: Attachment): void {
    const value = this.#examples.full([definition.node]);
    if (value !== undefined) this.edits.add(object, path, value);
  }

  follow({ node, old, now, isDeclaration }: ShownValue, isOurs: boolean): void {
    if (now) this.#refit(node, old, now, isOurs, isDeclaration);
    else if (isMember(node) && (this.force || this.isOurs(node, old))) {
      this.edits.drop(node);
      const { parent } = node;
      const isHolder = isMember(parent) && /^(?:_meta|annotations)$/.test(parent.key.name);
      if (isHolder && this.edits.isLeftEmpty(parent)) this.edits.drop(parent);
    }
  }

  #refit(node: JsonNode, old: SchemaNode[], now: SchemaNode[], isOurs: boolean, isPart = false) {
    const [was, is] = [this.#examples.full(old), this.#examples.full(now)];
    if (is === undefined) return;
    if (node.type === "array" && !isOurs) {
      const itemsOf = (nodes: SchemaNode[]) =>
        withConjuncts(nodes).flatMap((n) => n.sub.items ?? []);
      for (const item of node.children) this.#refit(item, itemsOf(old), itemsOf(now), false);
    }
    if (node.type !== "object" || !isJsonObject(is)) {
      if (isOurs && !isDeepStrictEqual(was, is)) this.edits.replace(node, is);
      return;
    }
    for (const member of membersOf(node)) {
      const { name } = member.key;
      const [ownOld, ownNow] = [propertyAt(old, name), propertyAt(now, name)];
      const [inOld, inNow] = [asObject(was)[name], is[name]];
      if (CORE_MEMBERS.includes(name) || (ownOld.length === 0 && inOld === undefined)) continue;
      const isGone = ownNow.length === 0 && inNow === undefined;
      if (isGone) {
        if (this.force || this.isOurs(member, ownOld, inOld)) this.edits.drop(member);
      } else if (isOurs && inNow !== undefined && isDeepStrictEqual(toJson(member), inOld)) {
        if (!isDeepStrictEqual(inOld, inNow)) this.edits.replace(member, inNow);
      } else this.#refit(member, ownOld, ownNow, isOurs);
    }
    if (node.isAbridged) return;
    const [required, wasRequired] = [requiredBy(now), requiredBy(old)];
    for (const [name, value] of Object.entries(is)) {
      if (memberAt(node, name) || CORE_MEMBERS.includes(name)) continue;
      const isDue = required.includes(name) && !wasRequired.includes(name);
      const isNew = isOurs && !isPart && !COMMON_FIELDS.has(name) && !(name in asObject(was));
      if (isDue || isNew) this.edits.add(node, [name], value);
    }
  }
}
