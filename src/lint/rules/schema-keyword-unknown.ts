import { isJsonObject, type JsonValue } from "../../base/json.js";
import { appendPointer } from "../../base/json-pointer.js";
import { isNearMiss } from "../../base/near-miss.js";
import { defineMessages, quote } from "../../report/message.js";
import { dialectOf, KEYWORDS } from "../../schema/load/keywords.js";
import { keywordsOf } from "../../schema/structure.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const requiring = (keyword: string) => `{ "properties": { "shelf": {} }, "${keyword}": ["shelf"] }`;

/** Other formats' keywords, which are one letter from one of JSON Schema's. */
const FOREIGN = /^(?:x-|example$|id$|\$recursive|\$vocabulary$)/;

const say = defineMessages({
  otherDialect: (name: string, { dialect }: { dialect: string }) => ({
    message: `${quote(name)} is not a keyword of JSON Schema ${dialect}, so it has no effect.`,
    hint: "Use this dialect's keyword for it, or name the other dialect in `$schema`.",
  }),
  misspelled: (name: string, { meant }: { meant: string }) => ({
    message: `${quote(name)} looks like a typo for the keyword ${quote(meant)}, and has no effect.`,
    hint: `Write ${quote(meant)}.`,
  }),
  strayField: (name: string) => ({
    message: `${quote(name)} looks like a field, but lies outside \`properties\` and has no effect.`,
    hint: "Move it into `properties`.",
  }),
});

export const schemaKeywordUnknown: SchemaRule = {
  id: "schema-keyword-unknown",
  severity: "warning",
  summary: "A keyword is misspelled or of another dialect, or a field lies outside `properties`.",
  reason:
    "Validators skip what they do not know, so the constraint is never checked. Other unknown keywords are taken as annotations.",
  source: SOURCES.schemas,
  example: { language: "json", bad: requiring("requried"), good: requiring("required") },
  *check({ schema, subschemas }) {
    const dialect = dialectOf(String(keywordsOf(schema.graph.root).$schema)) ?? "2020-12";
    const known = KEYWORDS[dialect];
    const other = KEYWORDS[dialect === "2020-12" ? "draft-07" : "2020-12"];
    for (const node of subschemas) {
      const keywords = keywordsOf(node);
      // Below the root, `$schema` may switch to the other dialect.
      if (node.pointer && keywords.$schema && keywords.$id) continue;
      for (const [name, value] of Object.entries(keywords)) {
        if (known.has(name) || FOREIGN.test(name)) continue;
        const place = { file: node.file, pointer: appendPointer(node.pointer, name) };
        const meant = [...known].find(
          ([each, { test }]) =>
            (each === `$${name}` || isNearMiss(name, each)) && !(each in keywords) && test(value),
        )?.[0];
        const problem = { place, cause: name };
        if (other.has(name)) {
          if (other.get(name)?.role === "annotation") continue;
          yield {
            ...problem,
            message: say.otherDialect(name, { dialect }),
          };
        } else if (meant) {
          yield {
            ...problem,
            message: say.misspelled(name, { meant }),
          };
        } else if (node.own.type?.includes("object") && looksLikeSchema(value)) {
          yield {
            ...problem,
            message: say.strayField(name),
          };
        }
      }
    }
  },
};

function looksLikeSchema(value: JsonValue): boolean {
  if (!isJsonObject(value)) return false;
  const isType = value.type !== undefined && KEYWORDS["2020-12"].get("type")?.test(value.type);
  return isType || ["$ref", "enum", "const", "anyOf", "oneOf"].some((keyword) => keyword in value);
}
