import { isJsonObject } from "../../base/json.js";
import {
  type Assertions,
  createNode,
  inPlaceChildrenOf,
  type SchemaNode,
  type Subschemas,
} from "../../schema/load/node.js";
import { isEnvelope, isForeign, isTypeScript, type Variant, valuesOf } from "./copy.js";

/** What TypeScript says only in a comment's tag. */
const REFINEMENTS = [
  "minimum",
  "exclusiveMinimum",
  "maximum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "pattern",
  "minItems",
  "maxItems",
  "uniqueItems",
  "minProperties",
  "maxProperties",
] as const;
export const ANNOTATIONS = ["format", "default", "contentEncoding", "contentMediaType"] as const;

/** The keywords that are compared member by member, or that `variantsOf` has followed. */
const TAKEN_APART = /^(?:(?:additional|unevaluated)Properties|properties|\$\w+|(?:all|any|one)Of)$/;

/** What the comparison of two types leaves out, since one of them need not say it. */
export interface Leeway {
  keywords: Array<keyof Assertions>;
  readsIntegerAsNumber: boolean;
}

/** `mayOmit` is for a block of the spec, which need not repeat the schema's bounds and formats. */
export function leewayOf(shown: Variant[], other: Variant[], mayOmit: boolean): Leeway {
  const lacks = (keyword: keyof Assertions) => valuesOf(shown, keyword).length === 0;
  const parts = shown.flat();
  const isPlainNumber = parts.every(
    (part) => isTypeScript(part) && !part.own.type?.includes("integer"),
  );
  if (mayOmit) {
    const keywords = [...REFINEMENTS, ...ANNOTATIONS].filter(lacks);
    return { keywords, readsIntegerAsNumber: isPlainNumber };
  }
  // Some generators make every `number` an integer. Zod, known by its bounds, does so only for a tag.
  const isFromZod = other.flat().some(({ own }) => [own.minimum, own.maximum].some(isSafeLimit));
  return {
    // Zod spells a format out as a pattern.
    keywords: lacks("pattern") && !lacks("format") ? ["pattern"] : [],
    readsIntegerAsNumber: isPlainNumber && !isFromZod,
  };
}

function isSafeLimit(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) === Number.MAX_SAFE_INTEGER;
}

/** A node that is in no file. */
export function nodeOf(near: SchemaNode, own: Assertions, sub: Subschemas = {}): SchemaNode {
  return Object.assign(createNode(near.file, near.pointer, {}), { own, sub });
}

/** What the variants say of a value itself, and not of its members and items. */
export function surfaceOf(near: SchemaNode, variants: Variant[], leeway: Leeway): SchemaNode {
  const anyOf = variants.map((parts) =>
    nodeOf(near, {}, { allOf: parts.map((part) => surfaceOfPart(part, leeway)) }),
  );
  return nodeOf(near, {}, { anyOf });
}

function surfaceOfPart(part: SchemaNode, leeway: Leeway): SchemaNode {
  if (isEnvelope(part)) return nodeOf(part, { type: ["object"] });
  if (isForeign(part)) return nodeOf(part, kindsOf(part.sub.$ref));
  const own = { ...part.own };
  delete own.required;
  for (const keyword of leeway.keywords) delete own[keyword];
  for (const bound of ["minimum", "maximum"] as const)
    if (isSafeLimit(own[bound])) delete own[bound];
  // ts-to-zod reads `@minLength` on a list as `minItems`.
  if (own.type?.join() === "array") {
    if (own.minLength !== undefined) own.minItems ??= own.minLength;
    if (own.maxLength !== undefined) own.maxItems ??= own.maxLength;
  }
  if (own.type && leeway.readsIntegerAsNumber) own.type = own.type.map(widen);
  const isTakenApart = (keyword: string) =>
    TAKEN_APART.test(keyword) ||
    (keyword === "items" && !part.sub.prefixItems) ||
    (keyword === "propertyNames" && listedKeysOf(part) !== undefined);
  const kept = Object.entries(part.sub).filter(([keyword]) => !isTakenApart(keyword));
  return nodeOf(part, own, Object.fromEntries(kept));
}

/** Of one of MCP's types, only the kinds of value are the same in every copy. */
function kindsOf(shape: SchemaNode | undefined): Assertions {
  const parts = new Set(shape && [shape]);
  for (const part of parts) for (const child of inPlaceChildrenOf(part)) parts.add(child);
  const type = [...new Set([...parts].flatMap(({ own }) => own.type?.map(widen) ?? []))];
  return type.length > 0 ? { type } : {};
}

function widen(type: string): string {
  return type === "integer" ? "number" : type;
}

/** Zod writes `Record<"a" | "b", T>` with `propertyNames`. */
export function listedKeysOf({ sub: { propertyNames } }: SchemaNode): string[] | undefined {
  const choices = propertyNames && (propertyNames.sub.anyOf ?? [propertyNames]);
  const keys = choices?.flatMap(({ own }) => own.enum ?? [own.const]);
  return keys?.every((key) => typeof key === "string") ? keys : undefined;
}

/** The same for two surfaces that are written alike. */
export function textOf({ own, sub }: SchemaNode): string {
  const parts = (sub.anyOf ?? sub.allOf ?? []).map(textOf).filter(Boolean).sort();
  const { enum: _enum, const: _const, ...rest } = own;
  const said = Object.entries(rest).map(
    ([keyword, value]) => `${keyword}=${isJsonObject(value) ? "" : String(value)}`,
  );
  return [...new Set([...said.sort(), ...parts])].join();
}
