import { identifierProblem } from "../../mcp/identifier.js";
import type { LabelledField } from "./header.js";

export const REQUIRED_EXTENSIONS_LABEL = "Required extensions";

const ENTRY = /(?<![\w.-])([\w.-]+\/[\w.-]*\w)(\s*\(servers?\))?/gi;

/** Another extension that this one needs. */
export interface RequiredExtension {
  id: string;
  /** Only a server has to have it, which the spec says with `(server)` after the identifier. */
  serverOnly: boolean;
  /** The offset of the line that names it. */
  at: number;
}

export function listsRequiredExtensions({ isInHeader, label }: LabelledField): boolean {
  return isInHeader && label.toLowerCase() === REQUIRED_EXTENSIONS_LABEL.toLowerCase();
}

export function readRequiredExtensions(fields: LabelledField[]): RequiredExtension[] {
  return fields
    .filter(listsRequiredExtensions)
    .flatMap(({ value, at }) =>
      [...value.matchAll(ENTRY)].map(([, id = "", side]) => ({ id, serverOnly: !!side, at })),
    )
    .filter(({ id }) => !identifierProblem(id));
}
