import type { Schema } from "./extension.js";
import { isObject } from "./json-assertions.js";
import { findFailure, type Keywords, resolveReference, type Subschema } from "./json-schema.js";
import { FIRST_MODERN_REVISION } from "./revision.js";

/** Says why `value` does not fit the definition, or gives undefined if it does. */
export type FindProblem<Definition extends string = string> = (
  definition: Definition,
  value: unknown,
) => string | undefined;

export function validatorFor({ $defs }: Schema): FindProblem {
  return (definition, value) => {
    if (!Object.hasOwn($defs, definition)) return `The schema has no definition ${definition}`;
    const failure = findFailure($defs, $defs[definition] as Subschema, value);
    return failure && `Invalid ${definition}: ${failure.path.join(".") || "it"} ${failure.reason}`;
  };
}

/** For a request or notification. Its definition may describe the JSON-RPC envelope, or not. */
export function findMessageProblem(
  schema: Schema,
  definition: string,
  method: string,
  params: unknown,
): string | undefined {
  const own = [schema.$defs[definition] as Subschema];
  const declared = (name: string) => propertyOf(schema, own, name);
  const content = withEnvelope(
    schema,
    declared("params"),
    withoutCore(schema, declared("params"), params),
  );
  const isEmpty = isObject(content) && Object.keys(content).length === 0;
  return validatorFor(schema)(definition, {
    jsonrpc: declared("jsonrpc").length > 0 ? "2.0" : undefined,
    id: declared("id").length > 0 ? standInId(schema, declared("id")) : undefined,
    method,
    params: isEmpty && declared("params").length === 0 ? undefined : content,
  });
}

/** The SDK adds and removes `resultType`, so a definition that fixes it is not held against it. */
export function findResultProblem(
  schema: Schema,
  definition: string,
  result: unknown,
): string | undefined {
  const whole = isObject(result) ? { resultType: "complete", ...result } : result;
  const own = [schema.$defs[definition] as Subschema];
  const content = withoutCore(schema, own, whole);
  const problem = validatorFor(schema)(definition, content);
  if (!problem || !isObject(content)) return problem;
  // The SDK adds `_meta` too, which one part of an `allOf` may declare while another is closed.
  const { _meta, ...rest } = content;
  const declared = { allOf: propertyOf(schema, own, "_meta", true) };
  const fitsApart =
    _meta !== undefined &&
    !findFailure(schema.$defs, declared, _meta) &&
    !validatorFor(schema)(definition, rest);
  return fitsApart ? undefined : problem;
}

/** For what this side is about to send. The SDK would put a wrong value on the wire as it is. */
export function assertValid(problem: string | undefined): void {
  if (problem) throw new TypeError(problem);
}

/** The SDK chooses the real id, so this only has to be one that the definition takes. */
function standInId({ $defs }: Schema, schemas: Subschema[]): unknown {
  return [1, "1"].find((id) => !findFailure($defs, { allOf: schemas }, id));
}

/** MCP's own `RequestParams` requires these in `_meta`. The SDK writes, checks and removes them. */
const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": FIRST_MODERN_REVISION,
  "io.modelcontextprotocol/clientCapabilities": {},
  "io.modelcontextprotocol/clientInfo": { name: "", version: "" },
};

/** The keywords by which a schema lists its values. */
export interface Choices {
  const?: unknown;
  enum?: unknown[];
}

function withEnvelope(schema: Schema, own: Subschema[], params: unknown): unknown {
  const meta = propertyOf(schema, own, "_meta");
  const declared = Object.entries(ENVELOPE).flatMap(([key, standIn]) => {
    const parts = partsOf(schema, propertyOf(schema, meta, key)) as Choices[];
    // A definition may name the protocol versions that it is for, later ones among them.
    const named = parts.flatMap((part) => part.const ?? part.enum ?? []);
    return parts.length > 0 ? [[key, named[0] ?? standIn]] : [];
  });
  if (declared.length === 0 || !isObject(params)) return params;
  const { _meta = {} } = params;
  return isObject(_meta)
    ? { ...params, _meta: { ...Object.fromEntries(declared), ..._meta } }
    : params;
}

/** The SDK moves two members of any request's params to its context. This puts back declared ones. */
export function withDeclared(
  schema: Schema,
  definition: string,
  params: object,
  moved: Record<string, unknown>,
): object {
  const own = propertyOf(schema, [schema.$defs[definition] as Subschema], "params");
  const declared = Object.entries(moved).filter(
    ([name, value]) => value !== undefined && propertyOf(schema, own, name).length > 0,
  );
  return { ...params, ...Object.fromEntries(declared) };
}

/** A definition need not describe the members that the core protocol adds. */
function withoutCore(schema: Schema, own: Subschema[], value: unknown): unknown {
  if (!isObject(value)) return value;
  const isCore = (name: string) =>
    (name === "_meta" || name === "resultType") && propertyOf(schema, own, name, true).length === 0;
  return Object.fromEntries(Object.entries(value).filter(([name]) => !isCore(name)));
}

/** The schemas that always apply to a property or, with `inAnyForm`, that may. */
function propertyOf(
  schema: Schema,
  schemas: Subschema[],
  name: string,
  inAnyForm = false,
): Subschema[] {
  return partsOf(schema, schemas, inAnyForm).flatMap(({ properties }) => properties?.[name] ?? []);
}

/** The keywords that always apply to a property of a definition. */
export function keywordsOfProperty(schema: Schema, definition: string, name: string): Keywords[] {
  const own = (schema.$defs[definition] ?? true) as Subschema;
  return partsOf(schema, propertyOf(schema, [own], name));
}

function partsOf({ $defs }: Schema, schemas: Subschema[], inAnyForm = false): Keywords[] {
  const parts = new Set(schemas);
  for (const part of parts) {
    const { $ref, allOf = [], anyOf = [], oneOf = [] } = part as Keywords;
    if ($ref) parts.add(resolveReference($defs, $ref));
    for (const other of inAnyForm ? [...allOf, ...anyOf, ...oneOf] : allOf) parts.add(other);
  }
  return [...parts] as Keywords[];
}
