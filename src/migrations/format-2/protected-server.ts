import type { Edits } from "../../base/edits.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";

const PATH = "examples/protected-server.ts";
const UNTYPED = /(?<=[(,]\s{0,99}extension)(?= = createServerExtension\(\))/;
const IMPORT = 'import type { ServerExtension } from "@modelcontextprotocol/server";\n';

/**
 * The auth add-on's example took its parameter's type from `createServerExtension`, whose result now
 * has more members than the plain extension that the add-on's test passes.
 */
export function typeProtectedExtension(edits: Edits): void {
  const text = edits.readIfPresent(PATH);
  if (text === undefined || !UNTYPED.test(text)) return;
  const typed = text.replace(UNTYPED, ": ServerExtension");
  const isImported = /\bServerExtension\b/.test(text);
  const imported = typed.replace(/^(?=import )/m, withLineBreaksOf(text, IMPORT));
  edits.write(PATH, isImported ? typed : imported);
}
