import { isDeepStrictEqual } from "node:util";
import { SyntaxKind } from "ts-morph";
import { capitalize } from "../../../base/casing.js";
import type { CorePlace } from "../../../extension/core-places.js";
import { byKind, type KindTable } from "../../../extension/features.js";
import type { Peer } from "../../../mcp/peers.js";
import { codeSpan } from "../../../report/markdown-text.js";
import type { ShownAttachment, ShownFeature, ShownFeatures } from "../../feature-examples.js";
import type { ManualStep } from "../../language.js";
import { printExampleOf } from "../example-values.js";
import { listenerOf, notifierOf } from "../names.js";
import { printDocs } from "../types/print-docs.js";
import { accessTo, propertyKey, quote } from "../types/print-type.js";
import { printValue } from "../types/print-value.js";
import {
  addComment,
  addDefaultSetting,
  addToTable,
  findClientObject,
  findOptions,
  printSetting,
} from "./definition.js";
import { findMember, recognise, type SourceEdit } from "./source-edit.js";

/** A change to one side's handler. */
export interface HandlerChange {
  side: Peer;
  /** Throws `Unrecognised`. `typesModule` is how the file would import the generated types. */
  apply(source: SourceEdit, typesModule: string): void;
  /** The same change, for the author to make. */
  byHand: ManualStep[];
}

export const DEFINERS = {
  server: "defineServerExtension",
  client: "defineClientExtension",
} as const;

/** Leaves room for the indentation within lines of 100. */
const SNIPPET_WIDTH = 94;

const IMPORTING_EXAMPLES = ", importing EXAMPLES from src/generated/examples.ts";

const CHANGES: KindTable<HandlerChange[], [], ShownFeatures> = {
  setting: settingChanges,
  // The runtime does not carry a server's own request.
  method: (method) => (method.sender === "server" ? [] : methodChanges(method)),
  notification: (each) =>
    each.sender === "client" ? clientNotificationChanges(each) : serverNotificationChanges(each),
  meta: attachmentChanges,
  member: attachmentChanges,
  error: errorChanges,
};

const ATTACHMENT_CHANGES: Record<CorePlace, (entry: ShownAttachment) => HandlerChange[]> = {
  request: (entry) => [
    valueStub("client", entry, "request", "_request"),
    mark(
      "server",
      `act on \`call.meta${accessTo(entry.name)}\` in a hook, such as\n// hooks: { ${quote(entry.core.method)}: (request, next, call) => next(request) }`,
    ),
  ],
  result: (entry) => [valueStub("server", entry, "result", "_call, _request, _result")],
  object: (entry) => [valueStub("server", entry, "object", "_call, _object")],
  message: ({ name, carrier: { methods } }) => [
    mark(
      "server",
      `send \`call.withMessageMeta(message, ${quote(name)}, value)\` as ${methods[0]}.\n// A hook gets \`call\`, and a tool makes it with \`callOf(mcp, context)\`.`,
    ),
    mark(
      "client",
      `read \`messageMetaOf(message, ${quote(name)})\` where ${methods[0]} is handled.`,
    ),
  ],
};

function attachmentChanges(entry: ShownAttachment): HandlerChange[] {
  return ATTACHMENT_CHANGES[entry.carrier.place](entry);
}

const NO_FIELDS = "({})";

function valueStub(
  side: Peer,
  entry: ShownAttachment,
  place: CorePlace,
  parameters: string,
): HandlerChange {
  const { name, isRequired } = entry;
  const example = isDeepStrictEqual(entry.example, {}) ? NO_FIELDS : printExampleOf(entry);
  const holder = `each ${place} that has none from \`metaFor\``;
  const table = `${place}Meta`;
  if (isRequired)
    return stub(side, table, name, `give the real value for ${holder}.`, parameters, example);
  // What is true of a tool is known where it is registered, and an example would be wrong for all.
  if (place === "object")
    return stub(
      side,
      table,
      name,
      `give a value for ${holder}, or delete this.`,
      parameters,
      undefined,
    );
  const task = `give the real value, or undefined to leave it off this ${place}.`;
  return stub(side, table, name, task, parameters, example);
}

export function changesFor(feature: ShownFeature): HandlerChange[] {
  return byKind(CHANGES, feature);
}

/** Names something that only the author can write: above `member`, or after all members. */
function mark(side: Peer, task: string, member?: string): HandlerChange {
  const code = `// TODO(author): ${task}`;
  const where = member ? `above the \`${member}\` of` : "at the end of";
  return {
    side,
    byHand: [{ where: `${where} ${DEFINERS[side]}()`, code }],
    apply: (source) => addComment(source, source.findCall(DEFINERS[side]), code, member),
  };
}

/** Adds a function for the author to replace. `example` is an expression that follows the schema. */
function stub(
  side: Peer,
  table: string,
  key: string,
  task: string,
  parameters: string,
  example: string | undefined,
): HandlerChange {
  const needsExamples = example !== undefined && example !== NO_FIELDS;
  // Outside the call, nothing gives the parameters their types.
  const entry = (isTyped: boolean) =>
    `// TODO(author): ${task}\n${propertyKey(key)}: (${isTyped ? parameters : ""}) => ${example ?? "undefined"}`;
  const where = `to the \`${table}\` of ${DEFINERS[side]}()${needsExamples ? IMPORTING_EXAMPLES : ""}`;
  return {
    side,
    byHand: [{ where, code: `${entry(true)},` }],
    apply(source, typesModule) {
      addToTable(source, source.findCall(DEFINERS[side]), table, key, entry);
      if (needsExamples) importExamples(source, typesModule);
    },
  };
}

function importExamples(source: SourceEdit, typesModule: string): void {
  source.importName("EXAMPLES", typesModule.replace(/types\.js$/, "examples.js"), "value");
}

/** The generated types carry a setting to both handlers. What it does is the author's to write. */
function settingChanges(setting: ShownFeatures["setting"]): HandlerChange[] {
  const { name: key, sender: owner, isRequired, example } = setting;
  // A value with fields would stop compiling when it gets another.
  const mayGrow = typeof example === "object" && example !== null;
  const value = mayGrow ? printExampleOf(setting) : printValue(example);
  const declare = isRequired
    ? `give ${codeSpan(key)} its real default here.`
    : `give ${codeSpan(key)} a default here, or leave it to whoever passes the settings.`;
  const giveDefault: HandlerChange = {
    side: owner,
    byHand: [
      {
        where: `to the \`settings\` of ${DEFINERS[owner]}()${mayGrow ? IMPORTING_EXAMPLES : ""}`,
        code: `${printSetting(key, value)},`,
      },
    ],
    apply(source, typesModule) {
      addDefaultSetting(source, source.findCall(DEFINERS[owner]), key, value);
      if (mayGrow) importExamples(source, typesModule);
    },
  };
  return [
    ...(isRequired ? [giveDefault] : []),
    mark(owner, declare, "settings"),
    owner === "client"
      ? mark("server", `act on \`call.clientSettings${accessTo(key)}\` in a hook or a method.`)
      : mark("client", `act on the server's \`negotiation().settings${accessTo(key)}\`.`),
  ];
}

function errorChanges({ name: key }: ShownFeatures["error"]): HandlerChange[] {
  const task = `\`throw extensionError(${quote(key)}, data)\` in a hook or a method.\n// Import it beside ${DEFINERS.server}. A client recognizes the error with \`errorOf\`.`;
  return [mark("server", task)];
}

function methodChanges(method: ShownFeatures["method"]): HandlerChange[] {
  const { name: key } = method;
  const task = "answer the request. The schema defines its params and its result.";
  return [
    stub("server", "methods", key, task, "_params, _call", `${printExampleOf(method)}.result`),
    clientFunction(method, key, "requester"),
  ];
}

/** When to send it is the author's to decide, so only an example tool does so. */
function serverNotificationChanges(notification: ShownFeatures["notification"]): HandlerChange[] {
  const { name: key } = notification;
  const task = `\`await call.notify(${quote(key)}, params)\` in a hook or a method, where it applies.\n// A server's own tool gets \`call\` from \`callOf(mcp, context)\`.`;
  const type = `(params: Notifications[${quote(key)}]) => void`;
  return [mark("server", task), listenerOption("client", notification, type, "Notifications")];
}

function clientNotificationChanges(notification: ShownFeatures["notification"]): HandlerChange[] {
  const { name: key } = notification;
  return [
    listenerOption("server", notification, `Listener<${quote(key)}>`, "Listener", "server.js"),
    clientFunction(notification, notifierOf(key), "notifier"),
  ];
}

/** Gives the client a function that sends the message. */
function clientFunction(
  { name: key, description }: ShownFeatures["method" | "notification"],
  member: string,
  maker: "requester" | "notifier",
): HandlerChange {
  const sender = (link: string) =>
    `${docComment(description)}${propertyKey(member)}: ${link}.${maker}(${quote(key)})`;
  return {
    side: "client",
    byHand: [{ where: "beside `...link.extension`", code: `${sender("link")},` }],
    apply(source) {
      const variable = source
        .findCall(DEFINERS.client)
        .getParentIfKind(SyntaxKind.VariableDeclaration);
      const link = recognise(
        variable?.getName(),
        "the result of defineClientExtension() has no name",
      );
      source.appendProperty(findClientObject(source, link, member), sender(link), member);
    },
  };
}

/** Gives one side an option that receives the notification. `module` is the generated one that has `imported`. */
function listenerOption(
  side: Peer,
  { name: key, description }: ShownFeatures["notification"],
  type: string,
  imported: string,
  module = "types.js",
): HandlerChange {
  const option = listenerOf(key);
  const member = `${docComment(description)}${option}?: ${type};`;
  const listener = (options: string) => `${propertyKey(key)}: ${options}.${option}`;
  return {
    side,
    byHand: [
      { where: `to ${capitalize(side)}Options, importing the type ${imported}`, code: member },
      { where: `to the \`notifications\` of ${DEFINERS[side]}()`, code: `${listener("options")},` },
    ],
    apply(source, typesModule) {
      const call = source.findCall(DEFINERS[side]);
      const options = findOptions(call);
      recognise(
        !findMember(options.type.getMembers(), option),
        `its options already have \`${option}\``,
      );
      source.appendMember(options.type, member, option);
      addToTable(source, call, "notifications", key, () => listener(options.name));
      source.importName(imported, typesModule.replace(/types\.js$/, module), "type");
    },
  };
}

function docComment(description: string): string {
  return printDocs({ description }, "", (line) => line.length <= SNIPPET_WIDTH);
}
