import { defineMessages } from "../../report/message.js";
import { keywordsOf } from "../../schema/structure.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

/** The second is how some generators write `false`. */
const NOTHING = ["false", '{"not":{}}'];

const say = defineMessages({
  closed: (keyword: string) => ({
    message: "This object is closed, so adding a field to it will be a breaking change.",
    hint: `Remove \`${keyword}\`.`,
  }),
});

export const schemaClosedObject: SchemaRule = {
  id: "schema-closed-object",
  severity: "warning",
  summary: "An object refuses members that it does not list.",
  reason:
    "Peers that validate with today's schema will refuse any field that is added later. Every addition is then a breaking change, and needs a new identifier.",
  source: SOURCES.definition,
  example: {
    language: "json",
    bad: '{ "properties": { "maxRows": {} }, "additionalProperties": false }',
    good: '{ "properties": { "maxRows": {} } }',
  },
  *check({ subschemas }) {
    for (const node of subschemas) {
      const value = keywordsOf(node);
      for (const keyword of ["additionalProperties", "unevaluatedProperties"]) {
        // With patterns and no names, it is a map whose keys are restricted.
        const isMap = value.patternProperties !== undefined && value.properties === undefined;
        if (isMap || !NOTHING.includes(JSON.stringify(value[keyword]))) continue;
        yield {
          place: { file: node.file, pointer: `${node.pointer}/${keyword}` },
          cause: keyword,
          message: say.closed(keyword),
        };
      }
    }
  },
};
