import type { Document, Fence } from "../../markdown/model.js";
import { showsWhatIsRefused } from "../prose/asides.js";
import { brief, introductionOf } from "../prose/blocks.js";
import { sentenceBefore } from "../prose/sentences.js";
import { flatten, type JsonNode } from "./json-node.js";
import { findObjectLiterals, type ParsedJson, parseJsonFence } from "./loose-json.js";

export interface Example extends ParsedJson {
  fence: Fence;
  /** Whether the fence says that it is JSON. Others may hold types, which only look like values. */
  isJson: boolean;
  /** Every node of every value. */
  nodes: JsonNode[];
}

const JSON_LANGUAGE = /^(?:json[cl5]?|ndjson|json-?rpc)$/;
const MAY_HOLD_MESSAGES = /^(?:|text|txt|plaintext|http|sse|[jt]sx?|javascript|typescript)$/;

const BAD =
  "invalid|incorrect|wrong|malformed|bad|broken|non-?conform\\w+|not (?:valid|allowed|conform\\w+)";
/** Each form below has one of these. That pattern is slow to compile, and most documents never need it. */
const WARNING_WORD = new RegExp(`${BAD}|don't|do not do|counter|❌`, "i");
const WARNED_AGAINST = new RegExp(
  [
    `^\\W*(?:example\\W+)?(?:${BAD}|don't|do not do this)(?: (?:example|usage|json))?\\s*(?:$|[:(—–-])`,
    `\\b(?:this|these|following|below)(?: [\\w-]+){0,3} (?:is|are|would be) (?:${BAD})`,
    `\\ban? (?:${BAD}) example|counter-?example|❌`,
  ].join("|"),
  "i",
);

/** The examples that are meant to be right. */
export function readExamples({ fences }: Document): Example[] {
  return fences.flatMap((fence) => {
    const isJson = JSON_LANGUAGE.test(fence.language);
    if ((!isJson && !MAY_HOLD_MESSAGES.test(fence.language)) || isCounterExample(fence)) return [];
    const parsed = isJson
      ? parseJsonFence(fence, fence.language === "json5")
      : { values: findObjectLiterals(fence), faults: [] };
    return { ...parsed, fence, isJson, nodes: parsed.values.flatMap((value) => flatten(value)) };
  });
}

const counterExamples = new WeakMap<Fence, boolean>();

export function isCounterExample(fence: Fence): boolean {
  let isCounter = counterExamples.get(fence);
  if (isCounter === undefined) {
    const firstComment = /^\s*\/\/(.*)/.exec(brief(fence.text))?.[1]?.trim() ?? "";
    isCounter = [sentenceBefore(fence), firstComment].some(
      (text) => WARNING_WORD.test(text) && WARNED_AGAINST.test(text),
    );
    counterExamples.set(fence, isCounter);
  }
  return isCounter;
}

/** Whether `--fix` may respell a name in this code: not if the spelling could be its very point. */
export function mayRespell(fence: Fence): boolean {
  return !showsWhatIsRefused(introductionOf(fence));
}

/** Whether the declarations in a block of this language are read as a schema. */
export function isTypeScript(language: string): boolean {
  return language === "ts" || language === "typescript";
}
