import { isDeepStrictEqual } from "node:util";
import { datesOf, newestFirst, revisionOf } from "../../../mcp/revisions/index.js";
import type { Revision } from "../../../mcp/revisions/revision.js";
import type { ChecksFile } from "../../../verify/file/read.js";
import type { YamlEditor } from "./yaml-editor.js";

/**
 * Gives the file the revisions that its spec claims. A row loses those that are gone, and gains a
 * new one if it had all that negotiate in the same way.
 */
export function followClaims(
  editor: YamlEditor,
  file: ChecksFile,
  claims: readonly Revision[],
): void {
  const claimed = claims.filter(({ shapes }) => shapes);
  const before = file.protocols.map(revisionOf).sort(newestFirst);
  if (claimed.length === 0 || isDeepStrictEqual(datesOf(before), datesOf(claimed))) return;
  editor.set([], "protocols", datesOf(claimed));
  for (const [index, { protocols }] of file.rows.entries()) {
    if (!protocols) continue;
    const applies = ({ date, readAs, hasHandshake }: Revision) => {
      if (protocols.includes(date)) return true;
      // An unknown one has the rows of the one it is read as, without being named.
      if (readAs || datesOf(before).includes(date)) return false;
      const alike = before.filter((each) => each.hasHandshake === hasHandshake);
      return alike.length > 0 && alike.every((each) => protocols.includes(each.date));
    };
    const standIns = claimed.flatMap(({ readAs }) =>
      readAs && protocols.includes(readAs) ? readAs : [],
    );
    const now = [...new Set([...standIns, ...datesOf(claimed.filter(applies))])];
    // A row that is left with none applies to nothing, and goes when its sentence does.
    if (now.length > 0 && !isDeepStrictEqual(now, protocols)) {
      editor.set(["requirements", index], "protocols", now);
    }
  }
}
