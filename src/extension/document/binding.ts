import { introductionOf } from "../prose/blocks.js";
import { isDiscussion } from "../prose/sections.js";
import type { Example } from "./examples.js";
import { memberAt } from "./json-node.js";
import type { ExampleMessage } from "./messages.js";

/** The codes for an invalid request and for invalid params. */
const INVALID: unknown[] = [-32600, -32602];
const SAYS_ABRIDGED =
  /\b(?:abridged|abbreviated|brevity|excerpt|fragment|simplified|truncated|elided|omitted|omits|relevant (?:fields|members|parts?)|partial (?:example|response|result|request))\b/i;

/** Whether the example is meant to be right, unlike a sketch of a design. */
export function isBinding({ fence }: Example): boolean {
  return !isDiscussion(fence.section);
}

/** Without the requests that are answered as invalid, which may be their very point. */
export function bindingMessagesOf({ messages }: { messages: ExampleMessage[] }): ExampleMessage[] {
  const refusals = messages.filter(({ error }) => INVALID.includes(memberAt(error, "code")?.value));
  const refused = new Set(refusals.map(({ request }) => request));
  return messages.filter((message) => isBinding(message.example) && !refused.has(message));
}

export function saysAbridged({ fence }: Example): boolean {
  return SAYS_ABRIDGED.test(introductionOf(fence));
}

/** Program code may show a type or build a value, and either can leave out anything. */
export function mayLeaveOut(example: Example): boolean {
  const showsValues = example.isJson || /^(?:http|sse)$/.test(example.fence.language);
  return !showsValues || saysAbridged(example);
}

export function mayBePartial({ isWhole, example }: ExampleMessage): boolean {
  return !isWhole || mayLeaveOut(example);
}
