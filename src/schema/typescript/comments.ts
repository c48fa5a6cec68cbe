import type { JsonObject, JsonValue } from "../../base/json.js";
import { KEYWORDS } from "../load/keywords.js";
import { checkPattern } from "../pattern/syntax.js";

const TEXT_TAGS = /^(?:pattern|format|title|description|content(?:Encoding|MediaType))$/;
const VALUE_TAGS =
  /^(?:(?:exclusiveM|m)(?:in|ax)imum|m(?:in|ax)(?:Length|Items|Properties)|multipleOf|uniqueItems|additionalProperties|default)$/;

export interface Comment {
  /** The description, and what the tags say, as JSON Schema. */
  keywords: JsonObject;
  isNullable: boolean;
  /** Tags whose value is not one that their keyword takes. */
  unread: string[];
}

/** Reads the tags that typescript-json-schema and ts-json-schema-generator know. */
export function readComment(comment: string): Comment {
  const text = comment
    .replace(/^\/\*+|\*\/$/g, "")
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/^\s*(?:\/\/+|\*(?!\S)) ?/, "").trimEnd())
    .join("\n");
  // In a line comment, `@default` is part of a remark.
  const [description = "", ...tags] = comment.startsWith("/**")
    ? text.split(/(?<!\S)@(?=[a-zA-Z-]+(?!\S))/)
    : [text];
  const read: Comment = { keywords: {}, isNullable: false, unread: [] };
  const { keywords } = read;
  if (description.trim()) keywords.description = description.trim();
  for (const tag of tags) {
    const [label = ""] = tag.split(/\s/, 1);
    const name = label.replace(/^(?:TJS-|as(?=Type))/, "").replace(/^Type$/, "type");
    const argument = tag.slice(label.length).trim();
    const line = argument.split("\n", 1)[0] ?? "";
    if (name === "nullable") read.isNullable = line !== "false";
    else if (name === "deprecated") keywords.deprecated = true;
    else if (name === "integer" || name === "isInt" || (name === "format" && line === "int"))
      keywords.type = "integer";
    else if (
      TEXT_TAGS.test(name) ||
      VALUE_TAGS.test(name) ||
      (name === "type" && line[0] !== "{")
    ) {
      const value =
        name === "description" ? argument : TEXT_TAGS.test(name) ? line : parseValue(line);
      const isValid =
        KEYWORDS["2020-12"].get(name)?.test(value) &&
        !(name === "pattern" && checkPattern(line)?.kind === "invalid");
      if (isValid) keywords[name] = value;
      else read.unread.push(`@${label} ${line}`);
    }
  }
  return read;
}

function parseValue(text: string): JsonValue {
  try {
    return JSON.parse(text.replace(/^`(.*)`$/, "$1").replace(/^'(.*)'$/, '"$1"') || "true");
  } catch {
    return text;
  }
}
