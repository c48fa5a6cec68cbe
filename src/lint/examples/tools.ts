import { isBinding } from "../../extension/document/binding.js";
import { type JsonNode, memberAt } from "../../extension/document/json-node.js";
import type { Spec } from "../spec.js";

/** Whether an object in an example defines a tool: it has `inputSchema`, or a result lists it as one. */
export function isTool(node: JsonNode): boolean {
  const list = node.parent;
  const isListed = list?.key?.name === "tools" && list.parent?.key?.name === "result";
  return node.type === "object" && (isListed || memberAt(node, "inputSchema") !== undefined);
}

/** The objects in the examples that are meant to be right and hold this word. */
export function objectsNear({ examples }: Spec, word: RegExp): JsonNode[] {
  return examples
    .filter((example) => word.test(example.fence.text) && isBinding(example))
    .flatMap(({ nodes }) => nodes.filter(({ type }) => type === "object"));
}
