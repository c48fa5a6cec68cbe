import type { AnyExtension, Extension, ExtensionTypes } from "./extension.js";

/**
 * The first protocol version in which each request carries its client's capabilities. The runtime
 * calls it and every later one modern, and the earlier ones, which have `initialize`, legacy.
 */
export const FIRST_MODERN_REVISION = "2026-07-28";

/** An `McpServer`. The package's root export reaches this file, and must name no SDK. */
interface Connected {
  server: { getNegotiatedProtocolVersion(): string | undefined };
}

/**
 * A legacy request can carry capabilities in its `_meta` too, and the SDK's own checks take those
 * for proof, but they mean nothing in its protocol version.
 */
export function isModern(mcp: Connected): boolean {
  return (mcp.server.getNegotiatedProtocolVersion() ?? "") >= FIRST_MODERN_REVISION;
}

/** Whether the spec leaves this protocol version out. One that is not known yet is not held against it. */
export function isUnclaimed(
  { protocolRevisions }: AnyExtension,
  protocolRevision: string | undefined,
): protocolRevision is string {
  return protocolRevision !== undefined && protocolRevisions?.includes(protocolRevision) === false;
}

/** A server may answer `initialize` with an earlier protocol version than the one that it is asked for. */
export function mayEndInClaimed({ protocolRevisions }: AnyExtension, requested: string): boolean {
  return protocolRevisions?.some((claimed) => claimed <= requested) ?? true;
}

/** In a protocol version that the spec leaves out, not even what needs no declaration is served. */
export function extensionIn<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  protocolRevision: string | undefined,
): Extension<Types> {
  if (!isUnclaimed(extension, protocolRevision)) return extension;
  const tables = ["methods", "requestMeta", "resultMeta", "messageMeta", "objectMeta"] as const;
  const changed = tables.map((table) => {
    const rows = Object.entries<{ undeclared?: true }>(extension[table] ?? {});
    return [
      table,
      Object.fromEntries(rows.map(([name, { undeclared: _, ...row }]) => [name, row])),
    ];
  });
  return { ...extension, ...Object.fromEntries(changed) };
}
