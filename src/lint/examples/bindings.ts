import { errorsMatching, findAttachedAt } from "../../extension/declarations.js";
import { type JsonNode, memberAt, stringOf } from "../../extension/document/json-node.js";
import type { ExampleMessage } from "../../extension/document/messages.js";
import type { FeatureKind } from "../../extension/feature-kinds.js";
import type { CoreCarrier } from "../../extension/features.js";
import { directFieldsOf } from "../../extension/fields.js";
import { introductionOf } from "../../extension/prose/blocks.js";
import {
  type Definition,
  type ExtensionSchema,
  type MessageDefinition,
  settingsOf,
} from "../../extension/schema.js";
import { isNotificationMethod } from "../../mcp/methods.js";
import { propertyAt } from "../../schema/structure.js";
import type { Spec } from "../spec.js";
import type { Tolerance } from "./evaluate.js";
import { bindingMessagesOf, mayBePartial } from "./mismatch.js";

/** A part of an example, with the definitions of which it must fit one. */
export interface Binding {
  node: JsonNode;
  candidates: readonly Definition[];
  tolerance?: (definition: Definition) => Tolerance;
  /** Whether members that the definitions lack are to be expected. */
  mayHaveOthers?: boolean;
}

type Binder = (
  spec: Spec,
  schema: ExtensionSchema,
  messages: ExampleMessage[],
) => Iterable<Binding>;

const BINDERS: Record<FeatureKind, Binder> = {
  setting: (spec, schema) =>
    spec.settings.map(({ node, side, showsUnknown }) => ({
      node,
      candidates: settingsOf(schema, side),
      mayHaveOthers: showsUnknown,
    })),
  method: (_spec, schema, messages) =>
    messages.flatMap((each) => [...bindSent(schema, each, "request"), ...bindResult(schema, each)]),
  notification: (_spec, schema, messages) =>
    messages.flatMap((each) => bindSent(schema, each, "notification")),
  meta: bindMeta,
  member: () => [],
  error: (_spec, schema, messages) =>
    messages.flatMap(({ error }) => (error ? bindError(schema, error) : [])),
};

/** The parts whose place in a message says which definition of the schema describes them. */
export function bindByPlace(spec: Spec, schema: ExtensionSchema): Binding[] {
  const messages = bindingMessagesOf(spec);
  return Object.values(BINDERS).flatMap((bind) => [...bind(spec, schema, messages)]);
}

function* bindMeta(spec: Spec, schema: ExtensionSchema): Iterable<Binding> {
  if (schema.meta.length === 0) return;
  const holders = new Map<JsonNode | undefined, ExampleMessage>(
    spec.messages.flatMap((message) =>
      [message.params, message.result].map((holder) => [holder, message] as const),
    ),
  );
  for (const { name, role, member } of spec.keyUses) {
    if (!member || role !== "meta") continue;
    const holder = member.parent.parent;
    const carrier = holder && carrierOf(holder, holders.get(holder));
    const entries = carrier
      ? findAttachedAt(schema, "meta", { ...carrier, key: name }, spec.identifier)
      : [];
    yield { node: member, candidates: entries.map(({ definition }) => definition) };
  }
}

/** The message that `holder` is the params or result of. Only a tool's result shows it unaided. */
function carrierOf(
  holder: JsonNode,
  message: ExampleMessage | undefined,
): Pick<CoreCarrier, "methods" | "part"> | undefined {
  const part = message?.params === holder ? "request" : "result";
  if (message?.method) {
    const { method } = message;
    return { methods: [method], part: isNotificationMethod(method) ? "notification" : part };
  }
  // Where a server sends no requests, its request is a member of a result's `inputRequests`.
  const embedded = stringOf(memberAt(holder.parent, "method"));
  if (embedded && memberAt(holder.parent, "params") === holder) {
    return { methods: [embedded], part: "request" };
  }
  const isToolResult = memberAt(holder, "content") && (message || !holder.parent);
  return isToolResult ? { methods: ["tools/call"], part } : undefined;
}

function bindSent(
  schema: ExtensionSchema,
  message: ExampleMessage,
  kind: MessageDefinition["kind"],
): Binding[] {
  const { node, params, result, error, method = "" } = message;
  const own = schema.messages.get(method);
  const isAnswer = error || result?.type === "object";
  if (own?.kind !== kind || isAnswer || !memberAt(node, "method")) return [];
  const tolerance = (each: Definition) => ({
    isPartial: mayBePartial(message),
    implied: ["jsonrpc", "id"],
    ignored: [
      memberAt(node, "jsonrpc"),
      message.id,
      ...undeclaredAmong(params, ["_meta"], each, "params"),
    ],
  });
  return [{ node, candidates: [own], tolerance }];
}

function bindResult(schema: ExtensionSchema, message: ExampleMessage): Binding[] {
  const { result, error, method = "" } = message;
  if (error || result?.type !== "object") return [];
  const resultType = stringOf(memberAt(result, "resultType")) ?? "complete";
  const isComplete = resultType === "complete";
  const definition =
    (isComplete ? schema.messages.get(method)?.result : schema.resultTypes.get(resultType)) ??
    findNamedResult(schema, message, resultType);
  if (!definition) return [];
  // A result of a type of its own cannot do without `resultType`, so its definition must allow it.
  const tolerance = (each: Definition) => ({
    isPartial: mayBePartial(message),
    implied: ["resultType"],
    ignored: undeclaredAmong(result, isComplete ? ["_meta", "resultType"] : ["_meta"], each),
  });
  return [{ node: result, candidates: [definition], tolerance }];
}

function bindError({ errors }: ExtensionSchema, error: JsonNode): Binding {
  const { start, end, isAbridged } = error;
  return {
    node: memberAt(error, "data") ?? { type: "object", children: [], start, end, isAbridged },
    candidates: errorsMatching(
      errors,
      memberAt(error, "code")?.value,
      stringOf(memberAt(error, "message")),
    ).map(({ definition }) => definition),
  };
}

/** The one result that the text before the example names, unless it is of another `resultType`. */
function findNamedResult(
  { graph, resultTypes }: ExtensionSchema,
  { example: { fence }, request }: ExampleMessage,
  resultType: string,
): Definition | undefined {
  // One sentence may introduce a request and its result.
  const text = introductionOf(fence.leadIn || !request ? fence : request.example.fence);
  const [name = "", rival] = new Set(text.match(/\b[A-Z]\w*Result\b/g));
  const node = rival ? undefined : graph.definitions.get(name);
  const isOther = [...resultTypes].some(([type, own]) => own.node === node && type !== resultType);
  return node && !isOther ? { name, node } : undefined;
}

/** A definition need not describe the members that the core protocol adds. */
function undeclaredAmong(
  object: JsonNode | undefined,
  names: string[],
  { node }: Definition,
  ...path: string[]
): Array<JsonNode | undefined> {
  const declared = directFieldsOf(propertyAt([node], ...path));
  return names.filter((name) => !declared.has(name)).map((name) => memberAt(object, name));
}
