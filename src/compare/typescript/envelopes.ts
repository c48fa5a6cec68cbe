import { isEnvelopeType } from "../../mcp/names.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { keywordsOf, withConjuncts } from "../../schema/structure.js";
import { OPAQUE } from "../../schema/typescript/build.js";
import type { TypeScriptSchema } from "../../schema/typescript/load.js";

/**
 * Types extend MCP's `Result` and the like without declaring them. Left opaque, such a base could
 * have any field, and no new one could be proved safe. Where it stays, it is read as an object.
 */
export function resolveEnvelopes(old: TypeScriptSchema, now: TypeScriptSchema): void {
  const nameOf = (node: SchemaNode) => String(keywordsOf(node)[OPAQUE] ?? "?");
  const basesOf = (node: SchemaNode | undefined) =>
    withConjuncts(node ? [node] : []).filter((part) => isEnvelopeType(nameOf(part)));
  for (const [name, node] of old.definitions) {
    const [before, after] = [basesOf(node), basesOf(now.definitions.get(name))];
    if (before.map(nameOf).join() !== after.map(nameOf).join()) continue;
    for (const { own } of [...before, ...after]) {
      delete own.opaque;
      own.type = ["object"];
    }
  }
}
