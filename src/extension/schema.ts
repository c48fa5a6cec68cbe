import { capitalize } from "../base/casing.js";
import { InputError } from "../base/errors.js";
import { appendPointer } from "../base/json-pointer.js";
import { LocatedError } from "../base/json-text.js";
import type { Source } from "../base/source.js";
import { coreMethodAdvice, isCoreMethod } from "../mcp/core-requests.js";
import { isNotificationMethod } from "../mcp/methods.js";
import { PROTOCOL_VERSION_KEY } from "../mcp/names.js";
import { PEERS, type Peer } from "../mcp/peers.js";
import { defineMessages } from "../report/message.js";
import { loadSchema } from "../schema/load/load.js";
import {
  reachableFrom,
  type Schema,
  type SchemaFault,
  type SchemaNode,
} from "../schema/load/node.js";
import {
  constantOf,
  fieldsOf,
  keywordsOf,
  propertyAt,
  requiredBy,
  withConjuncts,
} from "../schema/structure.js";
import { isTypeScriptFile, loadTypeScript } from "../schema/typescript/load.js";
import { memberNameProblem } from "./core-members.js";
import {
  type DeclarationFault,
  type Declarations,
  MEMBER_KEYWORD,
  META_KEYWORD,
  readDeclarations,
  UNDECLARED_KEYWORD,
} from "./declarations.js";
import type { FeatureKind } from "./feature-kinds.js";

export interface Definition {
  /** Its key in `$defs`, or `#` for the root. */
  name: string;
  node: SchemaNode;
}

/** What a peer declares under the identifier. Without a `peer`, it serves both. */
export interface SettingsDefinition extends Definition {
  peer?: Peer;
}

export interface MessageDefinition extends Definition {
  kind: "request" | "notification";
  method: string;
  sender: Peer;
  /** Its name without `Request` or `Notification`. */
  stem: string;
  result?: Definition;
}

/** What an extension puts on the wire. No other code tells definitions apart by name or shape. */
export interface ExtensionSchema extends Declarations {
  graph: Schema;
  settings: SettingsDefinition[];
  /** By method. */
  messages: Map<string, MessageDefinition>;
  /** Whether the core messages among them count as its own, and not as embedded. */
  ownsCoreMessages?: boolean;
  /** The results that have a `resultType` of their own, by that value. */
  resultTypes: Map<string, Definition>;
}

export const SENDER_KEYWORD = "x-mcp-sender";

/** Who sends a message whose definition does not say. */
export const USUAL_SENDERS = { request: "client", notification: "server" } as const;

const SETTINGS_NAME = /^\w*(Client|Server|Extension)(?:Settings|Capability)$|^Settings$/;
const SETTINGS_TITLE = /(?:settings|capability)(?: object| schema)?$/i;
const MESSAGE_SUFFIX = /(?:Request|Notification)$/;

/** Reads any JSON, or a `.ts` file. What is wrong with it as a schema is in `graph.faults`. */
export function readSchema(source: Source): ExtensionSchema {
  return schemaOf(isTypeScriptFile(source.name) ? loadTypeScript(source) : loadSchema(source));
}

export function schemaOf(graph: Schema): ExtensionSchema {
  const definitions = new Map(
    [...graph.definitions].map(([name, node]) => [name, { name, node }] as const),
  );
  const schema: ExtensionSchema = {
    graph,
    settings: [...definitions.values()].flatMap(asSettings),
    messages: new Map(),
    resultTypes: new Map(),
    ...readDeclarations(definitions.values()),
  };
  for (const definition of definitions.values()) {
    const message = asMessage(definition, definitions);
    // A base may fix the method too. The definition that is named as a message is the one sent.
    const rival = message && schema.messages.get(message.method);
    if (message && (!rival || (rival.stem === rival.name && message.stem !== message.name))) {
      schema.messages.set(message.method, message);
    }
    const resultType = constantOf(propertyAt([definition.node], "resultType"));
    if (typeof resultType === "string") schema.resultTypes.set(resultType, definition);
  }
  if (schema.settings.length === 0 && SETTINGS_TITLE.test(rootTitle(graph))) {
    schema.settings = rootAsSettings(graph);
  }
  return schema;
}

/** The root, if it lists fields and is no message. Its title may say whose settings they are. */
export function rootAsSettings(graph: Schema): SettingsDefinition[] {
  const fields = fieldsOf(withConjuncts([graph.root]));
  if (fields.size === 0 || constantOf(fields.get("method") ?? []) !== undefined) return [];
  const [peer, other] = PEERS.filter((each) => rootTitle(graph).toLowerCase().includes(each));
  return [{ name: "#", node: graph.root, peer: other ? undefined : peer }];
}

/** For generated code, which can refer only to what has a name. */
export function withNamedRoot(schema: ExtensionSchema): ExtensionSchema {
  const { graph, settings } = schema;
  const own = settings.find(({ node }) => node === graph.root);
  if (!own) return schema;
  const name = own.peer ? settingsNameOf(own.peer) : "Settings";
  return schemaOf({ ...graph, definitions: new Map(graph.definitions).set(name, graph.root) });
}

function rootTitle({ root }: Schema): string {
  const { title } = keywordsOf(root);
  return typeof title === "string" ? title : "";
}

/** Throws at the first fault that leaves the schema's meaning open. */
export function requireValid(schema: ExtensionSchema): ExtensionSchema {
  const { root, faults } = schema.graph;
  if (typeof root.raw === "boolean") {
    throw new InputError(`${root.file.source.name} must hold a JSON object.`);
  }
  const fault = faults.find(isFatal);
  if (!fault) return schema;
  const { file, pointer, message } = fault;
  throw new LocatedError(file.source.name, file.json.locate(pointer), message.text);
}

export function isFatal({ kind }: SchemaFault): boolean {
  return kind === "invalid" || kind === "unresolved";
}

/** The name under which this tool defines what `peer` declares, and the runtime looks for it. */
export function settingsNameOf(peer: Peer): string {
  return `${capitalize(peer)}Settings`;
}

/** The one method that a schema allows, if it fixes one. */
export function methodOf(node: SchemaNode): string | undefined {
  const method = constantOf(propertyAt([node], "method"));
  return typeof method === "string" ? method : undefined;
}

/** The definitions that describe what `peer` declares, or what either does. */
export function settingsOf({ settings }: ExtensionSchema, peer?: Peer): SettingsDefinition[] {
  return settings.filter((own) => !peer || !own.peer || own.peer === peer);
}

export function messageNamed(
  { messages }: ExtensionSchema,
  name: string,
): MessageDefinition | undefined {
  return [...messages.values()].find((message) => message.name === name);
}

/** The extension's own messages, without the core ones that its schema embeds. */
export function ownMessagesOf({
  messages,
  ownsCoreMessages,
}: ExtensionSchema): MessageDefinition[] {
  return [...messages.values()].filter(({ method }) => ownsCoreMessages || !isCoreMethod(method));
}

const say = defineMessages({
  misplacedUndeclared: (name: string) => ({
    message: `The \`${UNDECLARED_KEYWORD}\` of \`${name}\` has no effect.`,
    hint: `It is \`true\` or \`false\`, on a client's request or beside \`${META_KEYWORD}\` or \`${MEMBER_KEYWORD}\`.`,
  }),
  misplacedSender: (name: string) => ({
    message: `The \`${SENDER_KEYWORD}\` of \`${name}\` has no effect.`,
    hint: 'It is `"client"` or `"server"`, on a request or a notification.',
  }),
  coreMember: (name: string, { problem }: { problem: string }) => ({
    message: `The \`${MEMBER_KEYWORD}\` of \`${name}\` is invalid: ${problem}.`,
    hint: "Give the member another `name`.",
  }),
  coreMethod: (name: string, method: string) => ({
    message: `\`${name}\` declares the core method \`${method}\` as the extension's own.`,
    hint: coreMethodAdvice(method),
  }),
});

/** Whether a message's params extend MCP's own, whose `_meta` an SDK writes. */
export function requiresEnvelope({ node }: MessageDefinition): boolean {
  return requiredBy(propertyAt([node], "params", "_meta")).includes(PROTOCOL_VERSION_KEY);
}

export function declarationFaultsOf(schema: ExtensionSchema): DeclarationFault[] {
  return [
    ...schema.declarationFaults,
    ...findMisplacedUndeclared(schema),
    ...findMisplacedSenders(schema),
    ...findClaimedCore(schema),
    ...findClaimedMembers(schema),
  ];
}

function findClaimedMembers({ attachments }: ExtensionSchema): DeclarationFault[] {
  return attachments.flatMap(({ kind, carrier, definition: { name, node } }) => {
    const problem = kind === "member" && memberNameProblem(carrier.key ?? "", carrier);
    if (!problem) return [];
    const pointer = appendPointer(node.pointer, MEMBER_KEYWORD);
    return { file: node.file, pointer, message: say.coreMember(name, { problem }) };
  });
}

function findMisplacedUndeclared(schema: ExtensionSchema): DeclarationFault[] {
  return [...schema.graph.definitions].flatMap(([name, node]) => {
    const {
      [UNDECLARED_KEYWORD]: value,
      [META_KEYWORD]: meta,
      [MEMBER_KEYWORD]: member,
    } = keywordsOf(node);
    if (value === undefined) return [];
    const { kind, sender } = messageNamed(schema, name) ?? {};
    const canHaveIt = (meta ?? member) !== undefined || (kind === "request" && sender === "client");
    if (canHaveIt && typeof value === "boolean") return [];
    return {
      file: node.file,
      pointer: appendPointer(node.pointer, UNDECLARED_KEYWORD),
      message: say.misplacedUndeclared(name),
    };
  });
}

function findMisplacedSenders(schema: ExtensionSchema): DeclarationFault[] {
  return [...schema.graph.definitions].flatMap(([name, node]) => {
    const value = keywordsOf(node)[SENDER_KEYWORD];
    if (value === undefined || schema.messages.get(methodOf(node) ?? "")?.sender === value)
      return [];
    return {
      file: node.file,
      pointer: appendPointer(node.pointer, SENDER_KEYWORD),
      message: say.misplacedSender(name),
    };
  });
}

/** A core message that no other definition refers to is declared as the extension's own. */
function findClaimedCore(schema: ExtensionSchema): DeclarationFault[] {
  const core = [...schema.messages.values()].filter(({ method }) => isCoreMethod(method));
  if (core.length === 0) return [];
  const { root, definitions } = schema.graph;
  const embedded = new Set(
    [...reachableFrom([root, ...definitions.values()])].map(({ sub }) => sub.$ref),
  );
  return core
    .filter(({ node }) => !embedded.has(node))
    .map(({ name, method, node: { file, pointer } }) => ({
      file,
      pointer,
      message: say.coreMethod(name, method),
    }));
}

/** These include the core messages that a schema embeds, and settings without a field. */
const SENT_WHOLE: Record<FeatureKind, (schema: ExtensionSchema) => Definition[]> = {
  setting: ({ settings }) => settings,
  meta: (schema) => attachedDefinitionsOf(schema, "meta"),
  member: (schema) => attachedDefinitionsOf(schema, "member"),
  error: ({ errors }) => errors.map(({ definition }) => definition),
  method: (schema) =>
    messagesOf(schema, "request").flatMap((each) => (each.result ? [each, each.result] : each)),
  notification: (schema) => messagesOf(schema, "notification"),
};

function attachedDefinitionsOf({ attachments }: ExtensionSchema, kind: FeatureKind): Definition[] {
  return attachments.flatMap((each) => (each.kind === kind ? each.definition : []));
}

/** The definitions whose values peers send whole, as opposed to the helpers that those use. */
export function wireDefinitionsOf(schema: ExtensionSchema): Definition[] {
  return Object.values(SENT_WHOLE).flatMap((list) => list(schema));
}

export function messagesOf(
  { messages }: ExtensionSchema,
  kind: MessageDefinition["kind"],
): MessageDefinition[] {
  return [...messages.values()].filter((message) => message.kind === kind);
}

/** A schema may leave out what would show a definition's use. Its name is then all there is. */
export function soundsSentWhole(name: string): boolean {
  return /(?:Request|Result|Response|Notification|Settings|Capabilities)$/.test(name);
}

function asSettings(definition: Definition): SettingsDefinition[] {
  const [isSettings, owner] = SETTINGS_NAME.exec(definition.name) ?? [];
  const peer = owner === "Client" ? "client" : owner === "Server" ? "server" : undefined;
  return isSettings ? [{ ...definition, peer }] : [];
}

function asMessage(
  definition: Definition,
  definitions: ReadonlyMap<string, Definition>,
): MessageDefinition | undefined {
  const method = methodOf(definition.node);
  const suffix = MESSAGE_SUFFIX.exec(definition.name)?.[0];
  // Data has fields called `method` too, with values such as "GET" or "card".
  if (method === undefined || !(suffix || method.includes("/"))) return undefined;
  const stem = definition.name.replace(MESSAGE_SUFFIX, "");
  const isNotification = suffix ? suffix === "Notification" : isNotificationMethod(method);
  const kind = isNotification ? "notification" : "request";
  const stated = keywordsOf(definition.node)[SENDER_KEYWORD];
  const sender = PEERS.find((peer) => peer === stated) ?? USUAL_SENDERS[kind];
  const result = isNotification ? undefined : definitions.get(`${stem}Result`);
  return { ...definition, kind, method, sender, stem, result };
}
