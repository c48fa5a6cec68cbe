import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import type { Attachment, ErrorFeature, Feature } from "../../extension/features.js";
import { settingsOf } from "../../extension/schema.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { resultMembersOf } from "../../mcp/revisions/revision.js";
import { asObject } from "../../schema/example.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { alternativesOf, withConjuncts } from "../../schema/structure.js";
import { kindOf } from "../../schema/values.js";
import { coreRequestsOf, type MockData, mockDataOf, subjectsOf } from "../features.js";
import { HARMLESS_TOOL } from "../file/format.js";
import { findParams, isBetweenViewAndHost, ownMessagesFor } from "../own-messages.js";
import type { TestPlan } from "../plan.js";
import { RequestValues } from "../server/request-values.js";
import { chooseInvalid, hasQuotedValue, SchemaValues, UNKNOWN_FIELD } from "../values.js";

/** Values for one place on the wire. */
export interface Sample {
  valid: JsonValue;
  /** Valid too, with fields that the schema does not name, if it allows any. */
  extended: JsonValue;
  /** Each has one fault. */
  invalid: JsonValue[];
}

export interface ServerData extends MockData, Sample {
  feature: Feature;
  /** What a row's `about` may call it. */
  about: string[];
  /** The extension's errors that the mock sends in the place of this result. */
  errors: OwnError[];
}

export interface OwnError {
  feature: ErrorFeature;
  error: JsonObject;
}

export interface ClientRequest {
  method: string;
  params: JsonObject;
}

/** What the mock server is made from. It sends no value of the extension's that is not here. */
export interface Samples {
  settings: Sample;
  data: ServerData[];
  errors: OwnError[];
  /** The entries that go on core notifications. */
  notificationMeta: Array<{ feature: Attachment; value: JsonValue }>;
  /** By `resultType`, the results other than `complete` that the extension brings. */
  interimResults: Map<string, JsonObject>;
  tool: string;
  /** One request for each method that the extension defines or adds to. */
  calls: ClientRequest[];
  /** One of each that a client sends. */
  notifications: ClientRequest[];
  /** For the entries and members of requests, where a client takes them from its application. */
  requestValues: JsonObject[];
}

const UNKNOWN = { [UNKNOWN_FIELD]: "ignore this" };
const MAX_INVALID = 8;

export function makeSamples(plan: TestPlan): Samples {
  const { schema, features, settings, tools } = plan;
  const values = new SchemaValues(plan.exampleValues);
  const { examples } = values;
  const sample = (nodes: SchemaNode[], valid: JsonValue): Sample => ({
    valid,
    extended:
      [extendDeeply(valid), isJsonObject(valid) ? { ...valid, ...UNKNOWN } : valid].find((value) =>
        examples.fits(nodes, value),
      ) ?? valid,
    invalid: [
      // In the place of a result or of params, only an object can be sent.
      ...values
        .invalidExamples(nodes, valid)
        .filter((value) => !isJsonObject(valid) || isJsonObject(value)),
      ...chooseInvalid(invalidate(values, nodes, valid), valid, MAX_INVALID),
    ],
  });
  const data = features.flatMap((feature) =>
    mockDataOf(feature, plan).flatMap((sent): ServerData | [] => {
      if (isBetweenViewAndHost(feature)) return [];
      const valid = validValueOf(sent, values);
      // Where the schema allows no value, or none is found, there is nothing to send.
      if (valid === undefined) return [];
      return {
        ...sent,
        feature,
        about: subjectsOf(feature),
        errors: [],
        ...sample(sent.nodes, valid),
      };
    }),
  );

  const errors = schema.errors.flatMap((feature): OwnError | [] => {
    const { code, message } = feature.carrier;
    const details = values.validValue([feature.definition.node], "full");
    return details === undefined ? [] : { feature, error: { code, message, data: details } };
  });
  // A schema does not say which request gets an error, so the requests share them out.
  const results = data.filter(({ kind }) => kind === "result");
  for (const [index, error] of errors.entries())
    results[index % results.length]?.errors.push(error);
  const notificationMeta = schema.attachments.flatMap((feature) => {
    if (feature.carrier.part !== "notification") return [];
    const value = values.validValue([feature.definition.node], "full");
    return value === undefined ? [] : { feature, value };
  });
  const interimResults = new Map(
    [...schema.resultTypes].flatMap(([type, { node }]) => {
      const core = NEWEST_REVISION.interimResults?.get(type);
      const isOwn = type !== "complete" && (!core || core.extension === plan.identifier);
      const value = isOwn && values.validValue([node], "full");
      return isJsonObject(value) ? [[type, value] as const] : [];
    }),
  );

  const { name: tool = "greet", arguments: args = {} } = tools.get(HARMLESS_TOOL) ?? {};
  const coreMethods = new Set(["tools/call", ...coreRequestsOf(plan)]);
  const calls = [...coreMethods].map((method): ClientRequest => {
    const params = CORE_REQUESTS.get(method)?.params ?? {};
    return { method, params: method === "tools/call" ? { name: tool, arguments: args } : params };
  });
  const messagesOf = (kind: "method" | "notification") =>
    ownMessagesFor(plan, kind, "client").flatMap(({ definition }) => {
      const params = findParams(plan, values, definition);
      return params ? { method: definition.method, params } : [];
    });
  // The client's implementation writes `_meta`.
  for (const { method, params } of messagesOf("method")) {
    const { _meta, ...own } = params;
    calls.push({ method, params: own });
  }
  const nodes = settingsOf(schema, "server").map(({ node }) => node);
  const invalid = [
    ...values.invalidExamples(nodes, settings.server),
    ...oneOfEachKind(values.invalidVariants(nodes, settings.server), settings.server),
  ];
  return {
    settings: { ...sample(nodes, settings.server), invalid },
    data,
    errors,
    notificationMeta,
    interimResults,
    tool,
    calls,
    notifications: messagesOf("notification"),
    requestValues: new RequestValues(plan, values).listFor(calls.map(({ method }) => method)),
  };
}

function validValueOf({ kind, nodes }: MockData, values: SchemaValues): JsonValue | undefined {
  const { examples } = values;
  const full = nodes.length > 0 ? values.validValue(nodes, "full") : {};
  if (kind !== "result") return full;
  // The mock adds the type where a revision has it, so it is given only if the schema requires it.
  const { resultType: _type, ...untyped } = asObject(full);
  const forms = [untyped, { ...untyped, resultType: "complete" }];
  return forms.find((value) => examples.fits(nodes, value)) ?? full;
}

function extendDeeply(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return value.map(extendDeeply);
  if (!isJsonObject(value)) return value;
  const members = Object.entries(value).map(([name, member]) => [name, extendDeeply(member)]);
  return { ...Object.fromEntries(members), ...UNKNOWN };
}

function invalidate(values: SchemaValues, nodes: SchemaNode[], valid: JsonValue): JsonValue[] {
  const { examples } = values;
  if (!isJsonObject(valid)) {
    const isScalar = typeof valid === "number" || typeof valid === "boolean";
    const quoted = isScalar && !examples.fits(nodes, String(valid)) ? [String(valid)] : [];
    return [...values.invalidValues(nodes, valid), ...quoted];
  }
  // The fields of a union are in its alternatives.
  const form = withConjuncts(nodes).flatMap(
    (node) => alternativesOf(node).find((each) => examples.fits([each], valid)) ?? [],
  );
  return values.invalidVariants([...nodes, ...form], valid).filter(
    (variant) =>
      !examples.fits(nodes, variant) &&
      // The core protocol's members are not the extension's to check.
      Object.keys(resultMembersOf(NEWEST_REVISION)).every((name) => variant[name] === valid[name]),
  );
}

/** Each takes a process, so there is one with a wrong type, a missing field and a wrong value. */
function oneOfEachKind(variants: JsonObject[], valid: JsonObject): JsonObject[] {
  const names = Object.keys(valid);
  // Where `valid` leaves a setting out, it is taken for a number: those have the most bounds.
  const keepsTypes = (variant: JsonObject) =>
    Object.entries(variant).every(([name, value]) => kindOf(value) === kindOf(valid[name] ?? 0));
  const isWhole = (variant: JsonObject) => names.every((name) => Object.hasOwn(variant, name));
  return [
    variants.find((variant) => hasQuotedValue(variant, valid)) ??
      variants.find((variant) => !keepsTypes(variant)),
    variants.findLast((variant) => !isWhole(variant)),
    variants.find((variant) => isWhole(variant) && keepsTypes(variant)),
  ].filter((variant) => variant !== undefined);
}
