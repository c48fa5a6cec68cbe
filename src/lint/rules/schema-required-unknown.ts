import { isNearMiss } from "../../base/near-miss.js";
import { defineMessages, quote } from "../../report/message.js";
import { inPlaceChildrenOf } from "../../schema/load/node.js";
import { fieldsOf } from "../../schema/structure.js";
import { partsOf } from "../examples/members.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const requiring = (name: string) => `{ "properties": { "shelfId": {} }, "required": ["${name}"] }`;

const say = defineMessages({
  undescribed: (name: string, { meant }: { meant?: string }) => ({
    message: `${quote(name)} is required, but is not among the \`properties\`.`,
    hint: meant ? `Write ${quote(meant)}.` : "Describe it there, or remove it here.",
  }),
});

export const schemaRequiredUnknown: SchemaRule = {
  id: "schema-required-unknown",
  severity: "warning",
  summary: "An object requires a member that is not among its `properties`.",
  reason:
    "This is usually left over from a rename. The field that was meant is then optional, and senders must add one that nothing describes.",
  source: SOURCES.schemas,
  example: { language: "json", bad: requiring("shelf_id"), good: requiring("shelfId") },
  *check({ subschemas }) {
    // A part of an `allOf` or a union may require what the schema around it lists.
    const inner = new Set(subschemas.flatMap(inPlaceChildrenOf));
    const referred = new Set(subschemas.map(({ sub }) => sub.$ref));
    for (const node of subschemas) {
      const { required = [] } = node.own;
      const { properties } = node.sub;
      if (!properties || required.every((name) => properties.has(name))) continue;
      if (inner.has(node) && !referred.has(node)) continue;
      const parts = partsOf([node]);
      if (parts.some(({ own, sub }) => own.opaque || sub.patternProperties)) continue;
      const fields = fieldsOf(parts);
      for (const [index, name] of required.entries()) {
        if (fields.has(name)) continue;
        const meant = [...properties.keys()].find((field) => isNearMiss(name, field));
        yield {
          place: { file: node.file, pointer: `${node.pointer}/required/${index}` },
          message: say.undescribed(name, { meant }),
        };
      }
    }
  },
};
