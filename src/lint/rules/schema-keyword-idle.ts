import { defineMessages, quote } from "../../report/message.js";
import { keywordsOf } from "../../schema/structure.js";
import { listOf } from "../../schema/values.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const KEYWORDS_BY_TYPE = {
  string: "minLength maxLength pattern",
  number: "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf",
  array: "items prefixItems contains minItems maxItems uniqueItems",
  object: "properties patternProperties required propertyNames minProperties maxProperties",
};

const say = defineMessages({
  idle: (keyword: string, types: readonly string[], { type }: { type: string }) => ({
    message: `${quote(keyword)} applies only to ${type}s, so it has no effect on the type ${listOf(types.map(quote), "or")}.`,
    hint: "Use the keyword for this type, move it to the schema that it is for, or correct `type`.",
  }),
});

export const schemaKeywordIdle: SchemaRule = {
  id: "schema-keyword-idle",
  severity: "warning",
  summary: "A keyword cannot apply to the type beside it.",
  reason:
    "Each of these keywords constrains values of one type and lets all others pass, so `maxLength` sets no limit on an array.",
  source: SOURCES.schemas,
  example: {
    language: "json",
    bad: '{ "type": "array", "maxLength": 8 }',
    good: '{ "type": "array", "maxItems": 8 }',
  },
  *check({ subschemas }) {
    for (const node of subschemas) {
      const types = node.own.type;
      if (!types) continue;
      for (const [type, keywords] of Object.entries(KEYWORDS_BY_TYPE)) {
        if (types.includes(type) || (type === "number" && types.includes("integer"))) continue;
        for (const keyword of keywords.split(" ").filter((name) => name in keywordsOf(node))) {
          yield {
            place: { file: node.file, pointer: `${node.pointer}/${keyword}` },
            cause: `${keyword} ${types}`,
            message: say.idle(keyword, types, { type }),
          };
        }
      }
    }
  },
};
