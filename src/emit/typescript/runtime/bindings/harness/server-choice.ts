import type { JSONObject, ServerExtension } from "@modelcontextprotocol/server";

/** Which server a test talks to. It is plain data, so that it can cross into a child process. */
export type ServerChoiceWith<Options> =
  /** The reference handler. */
  | { options: Options }
  /** A server that declares these settings, right or wrong, and implements nothing. */
  | { declares: JSONObject }
  | "without the extension";

/** The means to serve each choice, for the extension with this identifier and reference handler. */
export function serverChoicesOf<Options>(
  id: string,
  createHandler: (options: Options) => ServerExtension,
) {
  /** An extension, for either side, that declares `settings` without checking them. */
  const declaring = (settings: JSONObject) => ({
    id,
    setup: (context: { capability(settings: JSONObject): void }) => context.capability(settings),
  });
  const extensionsFor = (choice: ServerChoiceWith<Options>): ServerExtension[] => {
    if (choice === "without the extension") return [];
    return ["options" in choice ? createHandler(choice.options) : declaring(choice.declares)];
  };
  return { declaring, extensionsFor };
}
