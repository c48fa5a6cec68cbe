import type { CorePlace } from "../../../extension/core-places.js";
import { positionOf } from "../../../extension/declarations.js";
import {
  CORE_OBJECT_NAMES,
  CORE_OBJECTS,
  type CoreObject,
  pathTo,
} from "../../../mcp/core-objects.js";
import { CORE_REQUESTS } from "../../../mcp/core-requests.js";
import type { ShownAttachment } from "../../feature-examples.js";
import { accessTo, propertyKey, quote } from "../types/print-type.js";
import { printValue } from "../types/print-value.js";

type Registration = "tool" | "prompt" | "resource" | "template";

/** What a server registers in order to answer a method, and the client's function for it. */
const SDK_CALLS: Record<string, { registers: Registration; send: string; by?: "name" | "uri" }> = {
  "tools/list": { registers: "tool", send: "listTools" },
  "tools/call": { registers: "tool", send: "callTool", by: "name" },
  "prompts/list": { registers: "prompt", send: "listPrompts" },
  "prompts/get": { registers: "prompt", send: "getPrompt", by: "name" },
  "resources/list": { registers: "resource", send: "listResources" },
  "resources/read": { registers: "resource", send: "readResource", by: "uri" },
  "resources/templates/list": { registers: "template", send: "listResourceTemplates" },
};

/** The methods that the example answers in a callback of its own. */
const CALLBACKS = ["tools/call", "prompts/get", "resources/read"];

/** A plain `_meta` entry is in use as soon as the handlers give it, if the server has its methods. */
export function needsExample({ kind, isRequired, carrier }: ShownAttachment): boolean {
  const { place, methods } = carrier;
  if (place === "message") return false;
  const isServed = methods.every((method) => method === "ping" || method.startsWith("tools/"));
  return place === "object" || kind === "member" || isRequired === true || !isServed;
}

/** What the templates of a test and an example are filled in with, besides the feature. */
export function attachmentValuesOf(entry: ShownAttachment): object {
  const { kind, core } = entry;
  const { parent, name: key } = positionOf(kind, entry.key);
  return {
    parent,
    key,
    isMember: kind === "member",
    // An object's first method has it in a list at the top of the result.
    list: core.object && pathTo(core.object, core.method)?.[0],
    holder: core.object ? CORE_OBJECTS[core.object].example : core.result,
    ...exampleValuesOf(entry),
  };
}

function exampleValuesOf(entry: ShownAttachment): object {
  const { name, carrier } = entry;
  const isAt = (place: CorePlace, method: string) =>
    carrier.place === place && carrier.methods.includes(method);
  const meta = (place: string) =>
    `_meta: metaFor(${quote(place)}, { ${propertyKey(name)}: value })`;
  const tableOf = <Key extends string>(keys: Key[], row: (key: Key) => unknown) =>
    Object.fromEntries(keys.map((key) => [key, row(key)]));
  const registered = carrier.methods.flatMap((method) => SDK_CALLS[method]?.registers ?? []);
  const handlers = carrier.methods
    .map((method) => ({ method, ...CORE_REQUESTS.get(method) }))
    // Every server answers a method that needs no capability.
    .filter(
      ({ method, capabilities = {} }) => !SDK_CALLS[method] && Object.keys(capabilities).length > 0,
    );
  const hasCallback = carrier.methods.some((method) => CALLBACKS.includes(method));
  const isSentByClient = carrier.place === "request";
  return {
    isSentByClient,
    isListed: !CALLBACKS.includes(entry.core.method),
    isServed: registered.length + handlers.length > 0,
    serverImport: (carrier.objects || hasCallback) && (isSentByClient ? "callOf" : "metaFor"),
    hasValue: Boolean(carrier.objects) || hasCallback || isSentByClient,
    registers: Object.fromEntries(registered.map((registration) => [registration, true])),
    handlers,
    metaOn: tableOf<CoreObject>(CORE_OBJECT_NAMES, (object) =>
      carrier.objects?.includes(object) ? `, ${meta(object)}` : "",
    ),
    metaOnResult: tableOf(CALLBACKS, (method) =>
      isAt("result", method) ? `,\n      ${meta(method)}` : "",
    ),
    reading: tableOf(CALLBACKS, (method) =>
      isAt("request", method)
        ? {
            parameter: "context",
            text: `JSON.stringify(callOf(server, context).meta${accessTo(name)} ?? null)`,
          }
        : { parameter: "", text: '"Hello!"' },
    ),
    request: printRequest(entry),
  };
}

function printRequest(entry: ShownAttachment): string {
  const { method, params = {} } = entry.core;
  const meta = entry.carrier.place === "request" ? ["_meta"] : [];
  const call = SDK_CALLS[method];
  if (!call) {
    const members = Object.entries(params).map(
      ([key, value]) => `${propertyKey(key)}: ${printValue(value, 70, "    ")}`,
    );
    return `client.request({\n    method: ${quote(method)},\n    params: ${printMembers([...members, ...meta]) || "{}"},\n  })`;
  }
  const name = entry.exampleName;
  const target = call.by
    ? [`${call.by}: ${quote(call.by === "uri" ? `example://${name}` : name)}`]
    : [];
  return `client.${call.send}(${printMembers([...target, ...meta])})`;
}

function printMembers(members: string[]): string {
  return members.length > 0 ? `{ ${members.join(", ")} }` : "";
}
