import type { JSONObject, ServerExtension } from "@modelcontextprotocol/server";
import { createServerExtension, type ServerOptions } from "../../server.js";
import { EXTENSION_ID } from "../types.js";

/** Which server a test talks to. It is plain data, so that it can cross into a child process. */
export type ServerChoice =
  /** The reference handler. */
  | { options: ServerOptions }
  /** A server that declares these settings, right or wrong, and implements nothing. */
  | { declares: JSONObject }
  | "without the extension";

export function extensionsFor(choice: ServerChoice): ServerExtension[] {
  if (choice === "without the extension") return [];
  if ("options" in choice) return [createServerExtension(choice.options)];
  return [declaring(choice.declares)];
}

/** An extension, for either side, that declares `settings` without checking them. */
export function declaring(settings: JSONObject) {
  return {
    id: EXTENSION_ID,
    setup: (context: { capability(settings: JSONObject): void }) => context.capability(settings),
  };
}
