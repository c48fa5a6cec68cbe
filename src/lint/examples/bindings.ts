import { errorsMatching } from "../../extension/declarations.js";
import { bindingMessagesOf, mayBePartial } from "../../extension/document/binding.js";
import { findShownPlaces } from "../../extension/document/holders.js";
import { type JsonNode, memberAt, stringOf } from "../../extension/document/json-node.js";
import type { ExampleMessage } from "../../extension/document/messages.js";
import type { FeatureKind } from "../../extension/feature-kinds.js";
import { type Attachment, featuresOf } from "../../extension/features.js";
import { directFieldsOf } from "../../extension/fields.js";
import { introductionOf } from "../../extension/prose/blocks.js";
import {
  type Definition,
  type ExtensionSchema,
  type MessageDefinition,
  settingsOf,
} from "../../extension/schema.js";
import { propertyAt } from "../../schema/structure.js";
import type { Spec } from "../spec.js";
import type { Tolerance } from "./evaluate.js";
import { bindUnplaced } from "./unplaced.js";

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
  meta: (spec, schema) => bindAttached(spec, featuresOf(schema, "meta")),
  member: (spec, schema) => bindAttached(spec, featuresOf(schema, "member")),
  error: (_spec, schema, messages) =>
    messages.flatMap(({ error }) => (error ? bindError(schema, error) : [])),
};

/** The parts whose place in a message says which definition of the schema describes them. */
export function bindByPlace(spec: Spec, schema: ExtensionSchema): Binding[] {
  const messages = bindingMessagesOf(spec);
  return [...Object.values(BINDERS), bindUnplaced].flatMap((bind: Binder) => [
    ...bind(spec, schema, messages),
  ]);
}

function bindAttached(spec: Spec, attachments: Attachment[]): Binding[] {
  return findShownPlaces(spec, attachments, spec.identifier).flatMap(
    ({ node, rest, attachment }) =>
      rest.length > 0 ? [] : { node, candidates: [attachment.definition] },
  );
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
