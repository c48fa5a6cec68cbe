import type { JsonValue } from "../../base/json.js";
import { defineMessages, type FindingMessage, quote } from "../../report/message.js";
import type { SchemaNode } from "../../schema/load/node.js";

const MAX_WITNESS_LENGTH = 300;
const MAX_STRING_LENGTH = 100;

/** One difference between two copies of a type. */
export interface Drift {
  /** Its place in the first copy. */
  at: SchemaNode;
  /** The declaration that differs, which several types may inherit. */
  cause: SchemaNode;
  /** Its first argument is the path. */
  message: FindingMessage;
  /** The value that only one of the two accepts, where they differ in their values. */
  witness?: JsonValue;
}

/** The copy that has, requires or accepts something, and the one that does not. */
interface Between {
  one: string;
  other: string;
  witness?: JsonValue;
}

function show(witness: JsonValue = null): string {
  if (typeof witness === "string" && witness.length > MAX_STRING_LENGTH) {
    return `a string of ${[...witness].length} characters`;
  }
  const text = JSON.stringify(witness).replaceAll("`", "\\u0060");
  return `\`${text.length > MAX_WITNESS_LENGTH ? `${text.slice(0, MAX_WITNESS_LENGTH)}…` : text}\``;
}

function onlyAccepts({ other, witness }: Between): string {
  return witness === undefined ? "" : ` Only ${other} accepts ${show(witness)}.`;
}

/** A `side` is 0 for the first copy and 1 for the second. It is there for the lint baseline. */
export const driftMessages = defineMessages({
  member: (path: string, _side: number, between: Between) =>
    `${quote(path)} is in ${between.one}, but not in ${between.other}.${onlyAccepts(between)}`,
  required: (path: string, _side: number, between: Between) =>
    `${quote(path)} is required in ${between.one}, but not in ${between.other}.${onlyAccepts(between)}`,
  value: (path: string, _side: number, _what: string, { one, other, witness }: Between) =>
    `${quote(path)} can be ${show(witness)} in ${one}, but not in ${other}.`,
  alternative: (path: string, _side: number, members: string, { one, other }: Between) =>
    `${quote(path)} has the alternative ${quote(members)} in ${one}, but not in ${other}.`,
  union: (path: string, _side: number, { one, other }: Between) =>
    `${quote(path)} has alternatives with members of their own in ${one}, but not in ${other}.`,
  otherType: (path: string, first: string, second: string, { one, other }: Between) =>
    `${quote(path)} is ${quote(first)} in ${one}, but ${quote(second)} in ${other}.`,
  annotation: (path: string, keyword: string, first: string, second: string, between: Between) =>
    `The ${quote(keyword)} of ${quote(path)} is ${first ? quote(first) : "not set"} in ${between.one}, but ${second ? quote(second) : "not set"} in ${between.other}.`,
  description: (path: string, _digest: string, { one, other }: Between) =>
    `The description of ${quote(path)} is not the same in ${one} and ${other}.`,
  definition: (name: string, _side: number, { one, other }: Between) =>
    `${quote(name)} is defined in ${one}, but not in ${other}.`,
  uncompared: (paths: string[], { one, other }: Between) =>
    `Not compared in full between ${one} and ${other}: ${paths.map(quote).join(", ")}.`,
});
