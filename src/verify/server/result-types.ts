import type { JsonObject } from "../../base/json.js";
import { coreResultShape } from "../../extension/core-shapes.js";
import { asObject } from "../../schema/example.js";
import { ownMessageOf } from "../features.js";
import { type Exchange, memberOf, resultOf } from "../wire/exchange.js";
import type { Recording } from "./recording.js";

/** Why this request may not get a result of the type that it got. Completes "The result …". */
export function findUnaskedType({ plan, driver }: Recording, sent: Exchange): string | undefined {
  const { method, request } = sent;
  const { revision } = driver;
  const { envelope, interimResults } = revision;
  const result = resultOf(sent) ?? {};
  if (!envelope || !interimResults) {
    const isTask = coreResultShape(revision, method, result)?.name === "CreateTaskResult";
    const isAsked = memberOf(request, "params", "task") !== undefined;
    return isTask && !isAsked ? "is a task, which the request did not ask for" : undefined;
  }
  const { resultType: type } = result;
  if (typeof type !== "string" || type === "complete") return undefined;
  const declared = asObject(memberOf(request, "params", "_meta", envelope.clientCapabilities));
  const unlessDeclared = (extension: string | undefined) =>
    extension === undefined || memberOf(declared, "extensions", extension) !== undefined
      ? undefined
      : `has the type \`${type}\`, although the client has not declared \`${extension}\``;

  const isOwn = plan.schema.resultTypes.has(type);
  const rule = interimResults.get(type);
  if (!rule) return isOwn ? unlessDeclared(plan.identifier) : undefined;
  // An extension decides what its own methods return.
  if (!rule.methods.includes(method) && !(isOwn && ownMessageOf(plan, method))) {
    return `has the type \`${type}\`, which ${revision.date} does not allow for this method`;
  }
  return unlessDeclared(rule.extension) ?? findUnaskedInput(result, declared, rule.inputs);
}

function findUnaskedInput(
  { inputRequests }: JsonObject,
  declared: JsonObject,
  capabilities: JsonObject | undefined,
): string | undefined {
  for (const input of Object.values(asObject(inputRequests))) {
    const method = String(memberOf(input, "method"));
    const needed = memberOf(capabilities, method);
    if (typeof needed === "string" && declared[needed] === undefined) {
      return `asks for \`${method}\`, although the client has not declared \`${needed}\``;
    }
  }
}
