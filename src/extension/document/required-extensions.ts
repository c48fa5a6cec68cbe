import { identifierProblem } from "../../mcp/identifier.js";
import type { Field } from "./header.js";

export const REQUIRED_EXTENSIONS_LABEL = "Required extensions";

/** Another extension that this one needs. */
export interface RequiredExtension {
  id: string;
  /** Only a server has to have it, which the spec says with `(server)` after the identifier. */
  serverOnly: boolean;
}

export function readRequiredExtensions(fields: Field[]): RequiredExtension[] {
  const label = REQUIRED_EXTENSIONS_LABEL.toLowerCase();
  return fields
    .filter((field) => field.isInHeader && field.label.toLowerCase() === label)
    .flatMap(({ value }) => [...value.matchAll(/([\w.-]+\/[\w.-]*\w)(\s*\(servers?\))?/gi)])
    .map(([, id = "", side]) => ({ id, serverOnly: side !== undefined }))
    .filter(({ id }) => !identifierProblem(id));
}
