import type { ExtensionSchema } from "../../extension/schema.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { propertyAt } from "../../schema/structure.js";
import type { ChecksFile } from "./read.js";

/** The revisions as the extension amends them: with the methods to which it gives an `Mcp-Name`. */
export function withNameHeaders(
  revisions: readonly Revision[],
  checks: ChecksFile | undefined,
  schema: ExtensionSchema,
): readonly Revision[] {
  const named = checks ? readNameParams(checks, schema) : [];
  return revisions.map((revision) => {
    const headers = revision.http.routingHeaders;
    if (!headers || named.length === 0) return revision;
    const nameParams = { ...headers.nameParams, ...Object.fromEntries(named) };
    return { ...revision, http: { ...revision.http, routingHeaders: { ...headers, nameParams } } };
  });
}

/** A misspelt parameter would leave the header unsent and unchecked. */
function readNameParams({ methods = {}, yaml }: ChecksFile, schema: ExtensionSchema) {
  return Object.entries(methods).flatMap(([method, { mcpName }]): [string, string][] => {
    if (mcpName === undefined) return [];
    const own = schema.messages.get(method);
    if (own && propertyAt([own.node], "params", mcpName).length > 0) return [[method, mcpName]];
    const message = `The schema gives \`${method}\` no parameter \`${mcpName}\`.`;
    throw yaml.errorAt(["methods", method, "mcpName"], message);
  });
}
