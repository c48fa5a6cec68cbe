import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { ownMessagesOf, settingsOf } from "../../extension/schema.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { resultMembersOf } from "../../mcp/revisions/revision.js";
import { asObject } from "../../schema/example.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { alternativesOf, propertyAt, withConjuncts } from "../../schema/structure.js";
import { kindOf } from "../../schema/values.js";
import { HARMLESS_TOOL } from "../file/format.js";
import { carriersOf, type TestPlan } from "../plan.js";
import { SchemaValues, UNKNOWN_FIELD } from "../values.js";

/** Values for one place on the wire. */
export interface Sample {
  valid: JsonValue;
  /** Valid too, with fields that the schema does not name, if it allows any. */
  extended: JsonValue;
  /** Each has one fault. */
  invalid: JsonValue[];
}

export const DATA_KINDS = ["notification", "meta", "result"] as const;

/** Something of the extension's that a server sends. */
export interface ServerData extends Sample {
  kind: (typeof DATA_KINDS)[number];
  /** Its method, or its `_meta` key. */
  name: string;
  /** The requests that the mock sends it for. */
  carriers: string[];
  /** What a row's `about` may call it. */
  about: string[];
  /** A client may use it although the server has not declared the extension. */
  servesUndeclared?: boolean;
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
}

const UNKNOWN = { [UNKNOWN_FIELD]: "ignore this" };
const MAX_INVALID = 8;

export function makeSamples(plan: TestPlan): Samples {
  const { schema, identifier, settings, checks, tools } = plan;
  const values = new SchemaValues();
  const { examples } = values;
  const sample = (nodes: SchemaNode[], valid: JsonValue): Sample => ({
    valid,
    extended:
      [extendDeeply(valid), isJsonObject(valid) ? { ...valid, ...UNKNOWN } : valid].find((value) =>
        examples.fits(nodes, value),
      ) ?? valid,
    invalid: invalidate(values, nodes, valid).slice(0, MAX_INVALID),
  });
  // Where the schema allows no value, or none is found, there is nothing to send.
  const describe = (
    nodes: SchemaNode[],
    place: Omit<ServerData, keyof Sample>,
    valid = nodes.length > 0 ? examples.full(nodes) : {},
  ): ServerData[] => (valid === undefined ? [] : [{ ...place, ...sample(nodes, valid) }]);

  const messages = ownMessagesOf(schema);
  const data = messages.flatMap(({ kind, method, name, node, result }) => {
    const about = [method, name, ...(result ? [result.name] : [])];
    if (kind === "notification") {
      const carriers = ["tools/call"];
      return describe(propertyAt([node], "params"), { kind, name: method, carriers, about });
    }
    const nodes = result ? [result.node] : [];
    const complete = { ...asObject(examples.full(nodes)), resultType: "complete" };
    const { resultType: _type, ...untyped } = complete;
    const valid = [untyped, complete].find((value) => examples.fits(nodes, value));
    return describe(nodes, { kind: "result", name: method, carriers: [method], about }, valid);
  });
  // A client's output names only the key, which entries on different methods can share.
  const keysForAll = schema.meta
    .filter(({ carrier, servesUndeclared }) => carrier.part === "result" && servesUndeclared)
    .map(({ carrier }) => carrier.key ?? identifier);
  for (const { carrier, definition } of schema.meta) {
    const { key = identifier, part, methods } = carrier;
    const { name, node } = definition;
    if (part !== "result") continue;
    const about = [name, ...methods];
    data.push(
      ...describe([node], {
        kind: "meta",
        name: key,
        carriers: methods,
        about,
        servesUndeclared: keysForAll.includes(key),
      }),
    );
  }

  const { name: tool = "greet", arguments: args = {} } = tools.get(HARMLESS_TOOL) ?? {};
  const coreMethods = new Set(["tools/call", ...carriersOf(plan)]);
  const calls = [...coreMethods].map((method): ClientRequest => {
    const params = CORE_REQUESTS.get(method)?.params ?? {};
    return { method, params: method === "tools/call" ? { name: tool, arguments: args } : params };
  });
  for (const { kind, method, node } of messages) {
    if (kind !== "request") continue;
    const entry = checks?.methods?.[method];
    const { _meta, ...params } =
      entry?.params ?? asObject(examples.minimal(propertyAt([node], "params")));
    calls.push({ method, params });
  }
  const nodes = settingsOf(schema, "server").map(({ node }) => node);
  const invalid = oneOfEachKind(values.invalidVariants(nodes, settings.server), settings.server);
  return { settings: { ...sample(nodes, settings.server), invalid }, data, tool, calls };
}

function extendDeeply(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return value.map(extendDeeply);
  if (!isJsonObject(value)) return value;
  const members = Object.entries(value).map(([name, member]) => [name, extendDeeply(member)]);
  return { ...Object.fromEntries(members), ...UNKNOWN };
}

function invalidate(values: SchemaValues, nodes: SchemaNode[], valid: JsonValue): JsonValue[] {
  if (!isJsonObject(valid))
    return [values.examples.invalid(nodes)].filter((each) => each !== undefined);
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
