import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { findExampleSettings } from "../../extension/example-settings.js";
import type { Extension } from "../../extension/extension.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { DocumentTemplates } from "../documents/document-templates.js";
import { revisionValues } from "../templates/revisions.js";
import type { Removal } from "./changes.js";

/** What the `basic` template has written into the documents, where `add` would write something else. */

/** Its features, by their keys. */
const FEATURES = {
  "setting client warnBelow": "warnBelow",
  "setting server limit": "limit",
  "setting server windowMs": "windowMs",
  "method client status": "status",
  "notification server low": "low",
  "meta server result tool": "toolResult",
} as const;

export type ExampleFeature = (typeof FEATURES)[keyof typeof FEATURES];

export function exampleFeatureOf({ key }: Pick<Removal, "key">): ExampleFeature | undefined {
  return FEATURES[key as keyof typeof FEATURES];
}

/** The schema of version 0.2.0 does not have these as its `examples`. */
const SETTINGS: Record<string, number> = {
  "ClientSettings/properties/warnBelow": 10,
  "ServerSettings/properties/limit": 100,
  "ServerSettings/properties/windowMs": 60_000,
};

export function isExampleSetting([node]: readonly SchemaNode[], value: unknown): boolean {
  return value !== undefined && SETTINGS[node?.pointer.replace("/$defs/", "") ?? ""] === value;
}

/** The words that rest on a feature outside its section, and those that take their place. */
function rewordings(identifier: string): Partial<Record<ExampleFeature, [string, string]>> {
  return {
    status: [
      ` The server does not announce that window: the client asks for \`${identifier}/status\`, and goes on after \`resetsInMs\`.`,
      "",
    ],
    warnBelow: [
      "**SHOULD** send this notification whenever a tool call leaves fewer calls than the client's `warnBelow` setting.",
      "**MAY** send this notification when a tool call leaves few calls.",
    ],
    windowMs: ["a period of `windowMs` milliseconds", "a period of fixed length"],
  };
}

export function rewordExample(spec: string, removals: readonly Removal[]): string {
  return removals.reduce((text, removal) => {
    const feature = exampleFeatureOf(removal);
    const pair = feature && rewordings(removal.extension.identifier)[feature];
    return pair ? text.replace(...pair) : text;
  }, spec);
}

/** The sections on its messages, also as they are once other features of it are gone. */
export function exampleSections({ identifier, supportedRevisions }: Extension): string[] {
  return [revisionValues(supportedRevisions), revisionValues()].flatMap((revisions) => {
    const text = new DocumentTemplates(["base", "basic"], { identifier, revisions }).render(
      "messages",
    );
    const pairs = Object.values(rewordings(identifier));
    return [text, pairs.reduce((edited, pair) => edited.replace(...pair), text)];
  });
}

/** No name tells which of these words are outdated. */
export function noteOnOverview(spec: string, removals: readonly Removal[]): string[] {
  if (!removals.some(exampleFeatureOf) || !spec.includes("The budget is advisory")) return [];
  return ["The spec's Overview describes the worked example as a whole. Read it again."];
}

/** The rows that read the budget before and after a call that must be free. */
const COUNTING_ROWS = ["error-is-free", "interim-is-free"];

/** Their first and last reading, from a tool's result in place of `status`. That call takes one itself. */
export function readingsWithoutStatus(rowId: unknown, identifier: string): string[] {
  if (!COUNTING_ROWS.includes(String(rowId))) return [];
  const reading = (key: string, remaining: string) =>
    `call: harmless\n${key}:\n  result:\n    _meta: { ${identifier}: { remaining: ${remaining} } }`;
  return [
    reading("given", "{ $atLeast: 2, $capture: before }"),
    reading("expect", "{ $atLeast: { $sum: [$before, -1] } }"),
  ];
}

/** What `generate` keeps current in a row. */
const DERIVED = ["id", "level", "file", "line", "text", "protocols"];

/** Tells the rows that have only the template's checks and comments, if perhaps not all any more. */
export function exampleRowTest(extension: Extension): (row: JsonObject, text: string) => boolean {
  const context = { identifier: extension.identifier, clientSettings: {}, revision: "" };
  const rows = new DocumentTemplates(["base", "basic"], context).listRows();
  const required = Object.entries(findExampleSettings(extension, "client"));
  // A setting that becomes required is put into every declaration.
  const plain = (value: unknown): JsonValue =>
    JSON.parse(JSON.stringify(value), (key, own: JsonValue) => {
      if (key !== "declare" || !isJsonObject(own)) return own;
      const isGiven = (entry: unknown) => required.some((each) => isDeepStrictEqual(each, entry));
      return Object.fromEntries(Object.entries(own).filter((entry) => !isGiven(entry)));
    });
  return (row, text) => {
    const { checks } = rows.find(({ id }) => id === row.id) ?? {};
    if (checks === undefined) return false;
    const written = plain(parse(checks, { merge: true })) as JsonObject;
    const readings = readingsWithoutStatus(row.id, extension.identifier).map((each) => parse(each));
    const isWritten = ([key, value]: [string, JsonValue]) =>
      key === "steps" && Array.isArray(value) && Array.isArray(written.steps)
        ? value.every((step) =>
            [...(written.steps as JsonValue[]), ...readings].some((each) =>
              isDeepStrictEqual(each, step),
            ),
          )
        : DERIVED.includes(key) || isDeepStrictEqual(value, written[key]);
    const comments = text.match(/(?<=^|\s)#.*/g) ?? [];
    return (
      Object.entries(plain(row) as JsonObject).every(isWritten) &&
      comments.every((comment) => checks.includes(comment))
    );
  };
}
