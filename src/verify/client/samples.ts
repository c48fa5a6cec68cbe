import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { featuresSentBy } from "../../extension/features.js";
import { settingsOf } from "../../extension/schema.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { resultMembersOf } from "../../mcp/revisions/revision.js";
import { asObject } from "../../schema/example.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { alternativesOf, propertyAt, withConjuncts } from "../../schema/structure.js";
import { kindOf } from "../../schema/values.js";
import { coreRequestsOf, type MockData, mockDataOf, subjectsOf } from "../features.js";
import { HARMLESS_TOOL } from "../file/format.js";
import { findParams, ownMessagesFor } from "../own-messages.js";
import type { TestPlan } from "../plan.js";
import { SchemaValues, UNKNOWN_FIELD } from "../values.js";

/** Values for one place on the wire. */
export interface Sample {
  valid: JsonValue;
  /** Valid too, with fields that the schema does not name, if it allows any. */
  extended: JsonValue;
  /** Each has one fault. */
  invalid: JsonValue[];
}

export interface ServerData extends MockData, Sample {
  /** What a row's `about` may call it. */
  about: string[];
  /** The extension's errors that the mock sends in the place of this result. */
  errors: OwnError[];
}

export interface OwnError {
  /** Of its definition. */
  name: string;
  error: JsonObject;
}

export interface ClientRequest {
  method: string;
  params: JsonObject;
}

/** What the mock server is made from. */
export interface Samples {
  settings: Sample;
  data: ServerData[];
  tool: string;
  /** One request for each method that the extension defines or adds to. */
  calls: ClientRequest[];
  /** One of each that a client sends. */
  notifications: ClientRequest[];
}

const UNKNOWN = { [UNKNOWN_FIELD]: "ignore this" };
const MAX_INVALID = 8;

export function makeSamples(plan: TestPlan): Samples {
  const { schema, features, settings, checks, tools } = plan;
  const values = new SchemaValues();
  const { examples } = values;
  const sample = (nodes: SchemaNode[], valid: JsonValue): Sample => ({
    valid,
    extended:
      [extendDeeply(valid), isJsonObject(valid) ? { ...valid, ...UNKNOWN } : valid].find((value) =>
        examples.fits(nodes, value),
      ) ?? valid,
    invalid: chooseInvalid(invalidate(values, nodes, valid), valid),
  });
  const data = features.flatMap((feature) =>
    mockDataOf(feature, plan).flatMap((sent): ServerData | [] => {
      const valid = validValueOf(sent, values);
      // Where the schema allows no value, or none is found, there is nothing to send.
      if (valid === undefined) return [];
      return { ...sent, about: subjectsOf(feature), errors: [], ...sample(sent.nodes, valid) };
    }),
  );

  // A schema does not say which request gets an error, so the requests share them out.
  const results = data.filter(({ kind }) => kind === "result");
  for (const [index, { carrier, definition }] of schema.errors.entries()) {
    const details = examples.full([definition.node]);
    if (details === undefined) continue;
    const error = { code: carrier.code, message: carrier.message, data: details };
    results[index % results.length]?.errors.push({ name: definition.name, error });
  }

  const { name: tool = "greet", arguments: args = {} } = tools.get(HARMLESS_TOOL) ?? {};
  const coreMethods = new Set(["tools/call", ...coreRequestsOf(plan)]);
  const calls = [...coreMethods].map((method): ClientRequest => {
    const params = CORE_REQUESTS.get(method)?.params ?? {};
    return { method, params: method === "tools/call" ? { name: tool, arguments: args } : params };
  });
  for (const { definition } of featuresSentBy(schema, "method", "client")) {
    const { method, node } = definition;
    const entry = checks?.methods?.[method];
    const { _meta, ...params } =
      entry?.params ?? asObject(examples.minimal(propertyAt([node], "params")));
    calls.push({ method, params });
  }
  const notifications = ownMessagesFor(plan, "notification", "client").flatMap(({ definition }) => {
    const params = findParams(plan, values, definition);
    return params ? { method: definition.method, params } : [];
  });
  const nodes = settingsOf(schema, "server").map(({ node }) => node);
  const invalid = oneOfEachKind(values.invalidVariants(nodes, settings.server), settings.server);
  return {
    settings: { ...sample(nodes, settings.server), invalid },
    data,
    tool,
    calls,
    notifications,
  };
}

function validValueOf(
  { kind, nodes }: MockData,
  { examples }: SchemaValues,
): JsonValue | undefined {
  const full = nodes.length > 0 ? examples.full(nodes) : {};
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
  if (!isJsonObject(valid)) return values.invalidValues(nodes, valid);
  const { examples } = values;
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

/** The first few, and one with a number or boolean in quotes, which lax readers convert. */
function chooseInvalid(variants: JsonValue[], valid: JsonValue): JsonValue[] {
  const quoted = variants.find((variant) =>
    Object.entries(asObject(valid)).some(
      ([name, value]) => asObject(variant)[name] === JSON.stringify(value),
    ),
  );
  return variants.filter((variant, index) => index < MAX_INVALID || variant === quoted);
}

/** Each takes a process, so there is one with a wrong type, a missing field and a wrong value. */
function oneOfEachKind(variants: JsonObject[], valid: JsonObject): JsonObject[] {
  const names = Object.keys(valid);
  // Where `valid` leaves a setting out, it is taken for a number: those have the most bounds.
  const keepsTypes = (variant: JsonObject) =>
    Object.entries(variant).every(([name, value]) => kindOf(value) === kindOf(valid[name] ?? 0));
  const isWhole = (variant: JsonObject) => names.every((name) => Object.hasOwn(variant, name));
  return [
    variants.find((variant) => !keepsTypes(variant)),
    variants.findLast((variant) => !isWhole(variant)),
    variants.find((variant) => isWhole(variant) && keepsTypes(variant)),
  ].filter((variant) => variant !== undefined);
}
