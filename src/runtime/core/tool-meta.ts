import type { McpServer } from "@modelcontextprotocol/server";
import type { AnyExtension, Extension, ExtensionTypes, NamesOn } from "./extension.js";
import { entriesOn, entryValue, type NamedEntry } from "./meta.js";
import { completeMeta, hasFixedValue, rethrow } from "./outgoing-meta.js";
import { registeredTool } from "./sdk-internals.js";

export type ToolMeta<Types extends ExtensionTypes> = {
  [Name in NamesOn<Types["objectMeta"], "Tool">]?: Types["objectMeta"][Name]["value"];
};

type Sources = Record<string, ((call: unknown, tool: object) => unknown) | undefined>;

/** Each server's `objectMeta` handlers, by extension. `callOf` is given only the server. */
const sourcesByServer = new WeakMap<McpServer, Map<string, Sources>>();

export function keepObjectMeta({ id }: AnyExtension, mcp: McpServer, sources: object = {}): void {
  sourcesByServer.set(mcp, new Map(sourcesByServer.get(mcp)).set(id, sources as Sources));
}

/** Rejects if a value is invalid or its function throws, as a hook may decide by what is missing. */
export async function readToolMeta<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  call: { clientSettings: unknown },
  mcp: McpServer,
  toolName: string,
): Promise<ToolMeta<Types> | undefined> {
  const tool = registeredTool(mcp, toolName);
  if (!tool) return undefined;
  // Nothing is sent, so a fixed value can be read during any client's call.
  const entries = entriesOn(extension.objectMeta, "Tool").map(
    ([name, entry]): NamedEntry => [
      name,
      hasFixedValue(extension, tool, [name, entry]) ? { ...entry, undeclared: true } : entry,
    ],
  );
  const sources = sourcesByServer.get(mcp)?.get(extension.id);
  const isActive = call.clientSettings !== undefined;
  const sender = { extension, isActive, call, onProblem: rethrow };
  const whole = await completeMeta(sender, tool, entries, (name, unpacked) =>
    sources?.[name]?.(call, unpacked),
  );
  const values = entries.map(([name, entry]) => [name, entryValue(whole, entry)]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}
