import { InputError } from "../../../base/errors.js";
import type { MethodFeature, NotificationFeature } from "../../../extension/features.js";
import { NEWEST_REVISION } from "../../../mcp/revisions/index.js";
import { Examples } from "../../../schema/example.js";
import type { SchemaNode } from "../../../schema/load/node.js";
import { propertyAt, withConjuncts } from "../../../schema/structure.js";
import { refuseTakenName } from "../../add/names.js";

/** Throws for a message that no handler could answer or send as it is defined. */
export function refuseUnservable({
  name: ownName,
  definition: message,
}: MethodFeature | NotificationFeature): void {
  const { kind, name, method, node, result } = message;
  const refuse = (reason: string) => {
    throw new InputError(`${method} (${name}) cannot be served: ${reason}.`);
  };
  if (kind === "request" && NEWEST_REVISION.withdrawnMethods.has(method)) {
    refuse(
      "it is a core method of an earlier protocol version, which the SDK lets no extension register. Give it another name",
    );
  }
  if (kind === "request") refuseTakenName("method", ownName);
  if (excludesObjects(propertyAt([node], "params"))) refuse("in MCP, params are an object");
  if (!result) return;
  if (excludesObjects([result.node])) {
    refuse(`in MCP, a result is an object, and ${result.name} is not. Put its value in a field`);
  }
  if (propertyAt([result.node], "jsonrpc").length > 0) {
    refuse(
      `${result.name} describes a whole response, and that name is for its \`result\` member. Rename it to ${message.stem}Response`,
    );
  }
  if (!new Examples().fits(propertyAt([result.node], "resultType"), "complete")) {
    refuse(`a handler's result has the \`resultType\` "complete", which ${result.name} excludes`);
  }
}

function excludesObjects(nodes: SchemaNode[]): boolean {
  return withConjuncts(nodes).some(({ own }) => own.type && !own.type.includes("object"));
}
