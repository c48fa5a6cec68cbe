import type { JsonObject } from "../base/json.js";
import type { RuleInfo } from "../report/rule.js";

const SEP_2133 = {
  title: "SEP-2133: Extensions",
  url: "https://modelcontextprotocol.io/seps/2133-extensions",
};
const JSON_SCHEMA = {
  title: "JSON Schema 2020-12: Core",
  url: "https://json-schema.org/draft/2020-12/json-schema-core",
};

const text = { type: "string" };
const integer = { type: "integer" };
const closed = { additionalProperties: false };

function object(properties: JsonObject, more: JsonObject = {}): JsonObject {
  return { type: "object", properties, ...more };
}

function example(before: JsonObject, bad: JsonObject, good: JsonObject): RuleInfo["example"] {
  const print = (schema: JsonObject) => JSON.stringify(schema, null, 2);
  return { language: "json", before: print(before), bad: print(bad), good: print(good) };
}

function breaking(
  id: string,
  summary: string,
  reason: string,
  example: RuleInfo["example"],
): RuleInfo {
  return { id, severity: "error", summary, reason, source: SEP_2133, example };
}

function listed(id: string, summary: string, example: RuleInfo["example"]): RuleInfo {
  const reason = "It needs no action. It is listed so that a reviewer sees all that has changed.";
  return { id, severity: "info", summary, reason, source: SEP_2133, example };
}

function carriedOn(...on: string[]): JsonObject {
  return { $defs: { TraceMeta: { "x-mcp-meta": { on, in: "request" }, ...text } } };
}

function memberOn(...on: string[]): JsonObject {
  return { $defs: { OwnerMember: { "x-mcp-member": { name: "owner", on }, ...text } } };
}

function errorWith(code: number, message: string): JsonObject {
  return { $defs: { FullError: { "x-mcp-error": { code, message }, type: "object" } } };
}

export const schemaRules: RuleInfo[] = [
  breaking(
    "field-removed",
    "A declared property is gone.",
    "Old peers still send it or look for it. Even where it is optional, what they meant by it is now lost without an error.",
    example(object({ theme: text }), object({}), object({ theme: { ...text, deprecated: true } })),
  ),
  breaking(
    "field-renamed",
    "A property has a new name.",
    "Each version looks for the value under a name that the other does not send.",
    example(
      object({ ttl: integer }),
      object({ ttlMs: integer }),
      object({ ttl: integer, ttlMs: integer }),
    ),
  ),
  breaking(
    "type-changed",
    "A value has another JSON type.",
    "Each version sends values that the other rejects.",
    example(
      object({ ttl: integer }),
      object({ ttl: text }),
      object({ ttl: integer, duration: text }),
    ),
  ),
  breaking(
    "required-added",
    "A property has become required.",
    "Old peers may leave it out, and new peers then reject the message. A `default` does not help: validators do not fill it in.",
    example(
      object({}),
      object({ region: text }, { required: ["region"] }),
      object({ region: text }),
    ),
  ),
  breaking(
    "required-removed",
    "A required property has become optional.",
    "New peers may leave it out, and old peers then reject the message.",
    example(
      object({ cursor: text }, { required: ["cursor"] }),
      object({ cursor: text }),
      object({ cursor: { ...text, deprecated: true } }, { required: ["cursor"] }),
    ),
  ),
  breaking(
    "values-narrowed",
    "The new schema rejects a value that old peers may send.",
    "A tighter bound, a new pattern, or a lost enum value or variant turns traffic that works today into errors.",
    example(
      object({ mode: { enum: ["fast", "safe"] } }),
      object({ mode: { enum: ["safe"] } }),
      object({ mode: { enum: ["safe", "fast"] } }),
    ),
  ),
  breaking(
    "values-widened",
    "The new schema allows a value that old peers reject.",
    "Either peer may upgrade first, so a new enum value, a new variant or a looser bound reaches peers that still validate with the old schema.",
    example(
      object({ mode: { enum: ["fast"] } }),
      object({ mode: { enum: ["fast", "safe"] } }),
      object({ mode: { enum: ["fast"] }, safe: { type: "boolean" } }),
    ),
  ),
  breaking(
    "closed-object-extended",
    "A property was added to an object that old peers hold closed.",
    "Old peers reject every property that they do not know, optional or not.",
    example(
      object({ id: text }, closed),
      object({ id: text, note: text }, closed),
      object({ id: text }),
    ),
  ),
  breaking(
    "object-closed",
    "An open object now rejects properties that it does not declare.",
    "New peers reject what old ones ignored, and no later revision can add a property safely.",
    example(
      object({ id: text }),
      object({ id: text }, closed),
      object({ id: text }, { additionalProperties: true }),
    ),
  ),
  breaking(
    "default-changed",
    "A `default` was changed, added or removed.",
    "The same message, with the value left out, now means something else to each version.",
    example(
      object({ limit: { ...integer, default: 10 } }),
      object({ limit: { ...integer, default: 30 } }),
      object({ limit: { ...integer, default: 10, examples: [30] } }),
    ),
  ),
  breaking(
    "format-changed",
    "A `format` was changed, added or removed.",
    "The two versions write and parse the same value in different ways, and some validators enforce formats.",
    example(
      object({ at: { ...text, format: "date-time" } }),
      object({ at: { ...text, format: "date" } }),
      object({ at: { ...text, format: "date-time" }, day: { ...text, format: "date" } }),
    ),
  ),
  breaking(
    "content-changed",
    "A `contentEncoding`, `contentMediaType` or `contentSchema` was changed, added or removed.",
    "No validator looks inside the string, so each version accepts what the other sends and then decodes it wrongly.",
    example(
      object({ icon: { ...text, contentEncoding: "base64" } }),
      object({ icon: { ...text, contentEncoding: "base16" } }),
      object({ icon: { ...text, contentEncoding: "base64" }, iconUrl: text }),
    ),
  ),
  {
    id: "known-value-removed",
    severity: "warning",
    summary: "An open enum no longer lists a value.",
    reason:
      "The value stays valid, since the enum is open. But old peers still send it, and new ones may treat it as unknown.",
    source: SEP_2133,
    example: example(
      object({ order: { anyOf: [{ enum: ["newest", "oldest"] }, text] } }),
      object({ order: { anyOf: [{ enum: ["newest"] }, text] } }),
      object({ order: { anyOf: [{ enum: ["newest", "oldest", "largest"] }, text] } }),
    ),
  },
  breaking(
    "description-changed",
    "A `description` says something else.",
    "It is often the only place that gives a unit or a limit. The change is an error if only a number, a unit or a negation differs, or if a MUST is lost or reworded. Any other is a warning.",
    example(
      object({ wait: { ...integer, description: "The wait, in seconds." } }),
      object({ wait: { ...integer, description: "The wait, in milliseconds." } }),
      object({ wait: { ...integer, description: "A wait in *seconds*" } }),
    ),
  ),
  breaking(
    "definition-removed",
    "A message or settings definition is gone.",
    "Old peers still send it. A helper that other definitions use may be inlined or renamed freely.",
    example(
      { $defs: { ListRequest: object({}), ListResult: object({}) } },
      { $defs: { ListRequest: object({}) } },
      { $defs: { ListRequest: object({}), ListResult: object({}), PingRequest: object({}) } },
    ),
  ),
  breaking(
    "meta-changed",
    "A `_meta` entry has moved, is gone or is new and required, or its `required` has changed.",
    "Old peers send it and look for it where it was, and rely on one that was required. Another key or direction, a lost method or object, and a lost `ignoreInvalid` all count. Adding a method or an object to an optional entry is safe.",
    example(
      carriedOn("tools/call"),
      carriedOn("tools/list"),
      carriedOn("tools/call", "tools/list"),
    ),
  ),
  breaking(
    "member-changed",
    "A member has moved, is gone or is new and required, or its `required` has changed.",
    "A member that `x-mcp-member` declares is guarded as `meta-changed` guards a `_meta` entry, with its name as the key.",
    example(memberOn("Tool"), memberOn("Prompt"), memberOn("Tool", "Prompt")),
  ),
  breaking(
    "error-changed",
    "An error has another code, has another message for a shared code, or is gone.",
    "Old clients recognize the error by its code, and by its message too if JSON-RPC reserves that code or another error has it. Any other change of a message is info.",
    example(errorWith(4001, "Full"), errorWith(4002, "Full"), errorWith(4001, "Shelf is full")),
  ),
  breaking(
    "unproven",
    "A change could be shown neither safe nor breaking.",
    "A check that passed what it cannot judge would be no gate. The finding gives the obstacle, such as a remote `$ref` or a back-reference in a pattern.",
    example(
      object({ user: { $ref: "https://example.com/user-1.json" } }),
      object({ user: { $ref: "https://example.com/user-2.json" } }),
      object({ user: { $ref: "https://example.com/user-1.json" }, note: text }),
    ),
  ),
  listed(
    "schema-added",
    "A feature, definition, field, variant or value is new, and breaks nothing.",
    example(object({}), object({ note: text }), object({})),
  ),
  listed(
    "schema-deprecated",
    "A feature, definition or field is now `deprecated`.",
    example(
      object({ note: text }),
      object({ note: { ...text, deprecated: true } }),
      object({ note: text }),
    ),
  ),
  listed(
    "schema-edited",
    "A definition has edits that no other rule reports: an annotation, a respelling, an opened object.",
    example(
      object({ note: text }),
      object({ note: { ...text, readOnly: true } }),
      object({ note: { type: ["string"] } }),
    ),
  ),
  {
    id: "schema-fault",
    severity: "warning",
    summary: "The schema breaks a rule of JSON Schema, but could still be compared.",
    reason:
      "Other validators may refuse the file or read it differently. A fault that the old version has too is only noted.",
    source: JSON_SCHEMA,
    example: example(
      { $defs: { Name: text } },
      { $defs: { Name: { $schema: "https://json-schema.org/draft/2020-12/schema", ...text } } },
      { $schema: "https://json-schema.org/draft/2020-12/schema", $defs: { Name: text } },
    ),
  },
];
