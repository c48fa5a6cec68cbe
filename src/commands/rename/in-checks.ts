import { isMap, isScalar, isSeq, type Node } from "yaml";
import type { Edits } from "../../base/edits.js";
import { locateIn } from "../../base/positions.js";
import { applyTextEdits, type TextEdit } from "../../base/text-edits.js";
import { slugOf } from "../../emit/documents/checks/ids.js";
import {
  findInCodeSpans,
  findUnique,
  findWords,
  isCompound,
  type NameChange,
  type Renaming,
  shift,
} from "../../emit/renaming.js";
import { positionOf, valuePathOf } from "../../extension/declarations.js";
import {
  flatten,
  type JsonNode,
  memberAt,
  membersOf,
  stringOf,
} from "../../extension/document/json-node.js";
import type { Extension } from "../../extension/extension.js";
import type { Attachment } from "../../extension/features.js";
import { isRequirement, RowPlaces } from "../../extension/row-places.js";
import { settingsOf } from "../../extension/schema.js";
import { isNotificationMethod } from "../../mcp/methods.js";
import { PEERS, type Peer } from "../../mcp/peers.js";
import { propertyAt } from "../../schema/structure.js";
import { readChecksFile } from "../../verify/file/read.js";
import { findKeys, renameKey, withInPlace } from "./value-keys.js";

export interface ChecksRenaming {
  /** The extension as it was. */
  extension: Extension;
  renaming: Renaming;
  /** The edits of the spec, which say what each row's sentence meant by the name. */
  inSpec: readonly TextEdit[];
  /** Whether an offset in the spec is in the renamed feature's section. */
  isOwn(offset: number): boolean;
  /** The ids that the templates give the feature's rows. */
  ids: readonly NameChange[];
}

/** A part of a message that a step sends or expects. */
interface StepValue {
  method: string;
  part: "request" | "notification" | "result" | "error" | "meta";
  node?: JsonNode;
}

/** The steps in which `verify` plays that peer. */
const STEPS_OF = { client: "steps", server: "clientSteps" };

export function renameInChecks(edits: Edits, path: string, context: ChecksRenaming): void {
  const text = edits.readIfPresent(path);
  if (text === undefined) return;
  const { extension, renaming, inSpec, isOwn } = context;
  const { name, wire, definitions, unique } = renaming;
  const { rows, yaml } = readChecksFile({ name: path, text });
  const root = toJsonNode(yaml.document.contents);
  const nodes = memberAt(root, "requirements")?.children ?? [];
  const specText = extension.files.spec?.[0]?.text ?? "";
  const lineStarts = [0, ...[...specText.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const locate = locateIn(specText);
  const editedLines = new Set(inSpec.map(({ start }) => locate(start).line));
  const places = new RowPlaces(rows, extension);
  const taken = new Set(rows.map(({ id }) => id));

  const found = rows.flatMap((row, index) => {
    const node = nodes[index];
    const within = (key: string, find: (written: string) => TextEdit[]) => {
      const member = memberAt(node, key);
      if (!member) return [];
      return find(text.slice(member.start, member.end)).map((edit) => shift(edit, member.start));
    };
    const isInSection = row.line !== undefined && isOwn(lineStarts[row.line - 1] ?? 0);
    const quoted = places.get(row);
    const isEdited =
      quoted && !isRequirement(quoted)
        ? [...editedLines].some((line) => line >= quoted.line && line <= quoted.lastLine)
        : editedLines.has(row.line ?? 0);
    const inSpans = isEdited ? [...(wire ? [wire] : []), name] : [];
    const setup = [row.setup ?? []]
      .flat()
      .flatMap((own) => memberAt(root, "setups", own)?.children ?? []);
    const id = renameId(row.id, isInSection, context);
    return [
      ...(taken.has(id) ? [] : within("id", (own) => findWords(own, [{ from: row.id, to: id }]))),
      ...within("about", (own) => findWords(own, definitions)),
      ...within("text", (own) => [
        ...[...definitions, ...inSpans].flatMap((change) => findInCodeSpans(own, change)),
        ...findWords(
          own,
          definitions.filter(({ from }) => isCompound(from)),
        ),
      ]),
      ...PEERS.flatMap((sender) => [
        ...within(STEPS_OF[sender], (own) => findVariables(own, context)),
        ...findInSteps(memberAt(node, STEPS_OF[sender]), setup, sender, context),
      ]),
    ];
  });
  const all = [
    ...found,
    ...findInHeader(root, context),
    ...findInShared(root, text, context),
    ...findUnique(text, unique),
  ];
  edits.write(path, applyTextEdits(text, all));
}

/** What generic checks declare and send. */
function findInHeader(root: JsonNode, context: ChecksRenaming): TextEdit[] {
  return [
    ...PEERS.flatMap((peer) => findInSettings(memberAt(root, `${peer}Settings`), peer, context)),
    ...membersOf(memberAt(root, "methods")).flatMap((entry) => {
      const method = entry.key.name;
      const part = isNotificationMethod(method) ? "notification" : "request";
      return [
        ...findInValue({ method, part, node: memberAt(entry, "params") }, context),
        ...findParam(memberAt(entry, "mcpName"), method, context),
      ];
    }),
  ];
}

/** What the steps of all rows share. */
function findInShared(root: JsonNode, text: string, context: ChecksRenaming): TextEdit[] {
  const setups = membersOf(memberAt(root, "setups"));
  const meta = memberAt(root, "meta");
  const { attachments } = context.extension.validSchema;
  const methods = new Set(attachments.flatMap(({ carrier }) => carrier.methods));
  const inMeta = [...methods].flatMap((method) =>
    findInValue({ method, part: "meta", node: meta }, context),
  );
  return [
    ...new Map(inMeta.map((edit) => [edit.start, edit])).values(),
    ...setups.flatMap((steps) => findInSteps(steps, [], "client", context)),
    ...[...setups, ...(meta ? [meta] : [])].flatMap(({ start, end }) =>
      findVariables(text.slice(start, end), context).map((edit) => shift(edit, start)),
    ),
  ];
}

function findParam(
  name: JsonNode | undefined,
  method: string,
  { extension, renaming }: ChecksRenaming,
): TextEdit[] {
  const own = extension.validSchema.messages.get(method);
  const holders = withInPlace(own ? propertyAt([own.node], "params") : []);
  const isOwned = holders.some((node) => renaming.owners.has(node));
  return name && isOwned ? renameText(name, [renaming.name]) : [];
}

function renameText({ start, end, value }: JsonNode, changes: readonly NameChange[]): TextEdit[] {
  return changes.flatMap(({ from, to }) => {
    const quotes = (end - start - from.length) / 2;
    return value === from ? { start: start + quotes, end: end - quotes, text: to } : [];
  });
}

function findInSettings(
  settings: JsonNode | undefined,
  peer: Peer,
  { extension, renaming }: ChecksRenaming,
): TextEdit[] {
  const schemas = settingsOf(extension.validSchema, peer).map(({ node }) => node);
  return findKeys(settings, schemas, renaming);
}

function renameId(id: string, isInSection: boolean, { ids, renaming }: ChecksRenaming): string {
  const known = ids.find(({ from }) => from === id);
  if (known || !isInSection || !renaming.feature) return known?.to ?? id;
  const [from, to] = [slugOf(renaming.name.from), slugOf(renaming.name.to)];
  return from && to ? `-${id}-`.replace(`-${from}-`, `-${to}-`).slice(1, -1) : id;
}

/** Such as `$server.limit`. */
function findVariables(steps: string, { extension, renaming }: ChecksRenaming): TextEdit[] {
  const { name, owners } = renaming;
  return PEERS.flatMap((peer) =>
    [...steps.matchAll(new RegExp(String.raw`\$${peer}((?:\.[\w-]+)+)`, "g"))].flatMap(
      ({ 0: whole, 1: dotted = "", index }) => {
        const path = dotted.slice(1).split(".");
        const roots = settingsOf(extension.validSchema, peer).map(({ node }) => node);
        return path.flatMap((step, at) => {
          const holders = withInPlace(propertyAt(roots, ...path.slice(0, at)));
          if (step !== name.from || !holders.some((node) => owners.has(node))) return [];
          const start = index + whole.length - path.slice(at).join(".").length;
          return { start, end: start + step.length, text: name.to };
        });
      },
    ),
  );
}

/** `setup` runs before the steps, and may open a stream that they look at. */
function findInSteps(
  list: JsonNode | undefined,
  setup: readonly JsonNode[],
  sender: Peer,
  context: ChecksRenaming,
): TextEdit[] {
  const steps = list?.children ?? [];
  return steps.flatMap((step, index) => [
    ...findInSettings(memberAt(step, "declare"), sender, context),
    ...valuesOf(step, [...setup, ...steps.slice(0, index)]).flatMap((value) =>
      findInValue(value, context),
    ),
    ...(memberAt(step, "without")?.children ?? []).flatMap((name) =>
      renameText(name, context.renaming.definitions),
    ),
    ...findInSteps(memberAt(step, "steps"), setup, sender, context),
  ]);
}

function valuesOf(step: JsonNode, earlier: readonly JsonNode[]): StepValue[] {
  const at = (...path: string[]) => memberAt(step, ...path);
  const stream = stringOf(at("on"));
  const opener =
    stream && earlier.findLast((own) => stringOf(memberAt(own, "keepOpen")) === stream);
  const sent = opener ? memberAt(opener, "send") : (at("send") ?? at("receive") ?? at("never"));
  const method = stringOf(sent) ?? (at("listen") ? "subscriptions/listen" : "tools/call");
  const notifications = ["notify", "notified", "notNotified"].flatMap((key): JsonNode[] => {
    const node = at(key);
    return node?.type === "array" ? node.children : node ? [node] : [];
  });
  return [
    { method, part: "request", node: at("params") },
    { method, part: "request", node: at("expect", "params") },
    { method, part: "meta", node: at("meta") },
    ...["until", "given", "expect", "reply"].flatMap((key) =>
      (["result", "error"] as const).map((part) => ({ method, part, node: at(key, part) })),
    ),
    ...["asked", "notAsked"].map((key) => ({
      method: stringOf(at(key, "method")) ?? "",
      part: "request" as const,
      node: at(key, "params"),
    })),
    ...membersOf(at("answer")).map((node) => ({
      method: node.key.name,
      part: "result" as const,
      node,
    })),
    ...notifications.map((node) => ({
      method: stringOf(memberAt(node, "method")) ?? "",
      part: "notification" as const,
      node: memberAt(node, "params"),
    })),
  ];
}

function findInValue(value: StepValue, { extension, renaming }: ChecksRenaming): TextEdit[] {
  const { method, part, node } = value;
  if (!node) return [];
  const { validSchema: schema, identifier } = extension;
  const { feature, wire } = renaming;
  if (part === "error") {
    const [code, message] = [memberAt(node, "code")?.value, memberAt(node, "message")];
    const errors = schema.errors.filter(({ carrier }) => carrier.code === code);
    if (wire && message?.value === wire.from && errors.some((each) => each === feature)) {
      return [{ start: message.start, end: message.end, text: JSON.stringify(wire.to) }];
    }
    const definitions = errors.map(({ definition }) => definition.node);
    return findKeys(memberAt(node, "data"), definitions, renaming);
  }
  const own = part === "meta" ? undefined : schema.messages.get(method);
  const described =
    part === "result" ? [own?.result?.node ?? []].flat() : own && propertyAt([own.node], "params");
  return [
    ...findKeys(node, described ?? [], renaming),
    ...schema.attachments.flatMap((attachment) =>
      findAttached(value, attachment, identifier).flatMap((attached) =>
        wire && attachment === feature
          ? renameKey(attached, positionOf(attachment.kind, wire.to).name)
          : findKeys(attached, [attachment.definition.node], renaming),
      ),
    ),
  ];
}

function findAttached(
  { method, part, node }: StepValue,
  attachment: Attachment,
  identifier: string,
): JsonNode[] {
  const { carrier } = attachment;
  if (!node || !carrier.methods.includes(method)) return [];
  const path = valuePathOf(attachment, identifier);
  if (part === "meta") {
    const isEntry = carrier.part === "request" && attachment.kind === "meta";
    return isEntry ? [memberAt(node, ...path.slice(1)) ?? []].flat() : [];
  }
  const isOnObjects = carrier.part === "object" && part === "result";
  const holders = isOnObjects ? flatten(node).slice(1) : carrier.part === part ? [node] : [];
  return holders.flatMap((holder) => memberAt(holder, ...path) ?? []);
}

/** An alias has no children here, because what it stands for is renamed where it is written. */
function toJsonNode(node: unknown, key?: unknown): JsonNode {
  const [start = 0, end = 0] = (node as Node | null)?.range ?? [];
  const common = { start, end, key: keyOf(key) };
  if (isMap(node)) {
    const children = node.items.map((pair) => toJsonNode(pair.value, pair.key));
    return { ...common, type: "object", children };
  }
  if (isSeq(node)) {
    return { ...common, type: "array", children: node.items.map((item) => toJsonNode(item)) };
  }
  const value = isScalar(node) ? (node.value as JsonNode["value"]) : undefined;
  return {
    ...common,
    type: typeof value === "string" ? "string" : "placeholder",
    value,
    children: [],
  };
}

function keyOf(key: unknown): JsonNode["key"] {
  if (!isScalar(key) || !key.range) return undefined;
  const quotes = key.type === "PLAIN" ? 0 : 1;
  return { name: String(key.value), start: key.range[0] + quotes, end: key.range[1] - quotes };
}
