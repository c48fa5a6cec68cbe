import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Edits } from "../base/edits.js";
import { listFiles } from "../base/list-files.js";
import { findSections, splitLines } from "../markdown/edit/lines.js";
import { rewriteLinks } from "../markdown/edit/links.js";
import { rewriteLines } from "../markdown/edit/rewrite.js";
import { DRAFT, type Version } from "./project.js";

const REVISION = /^([-*+] +\*\*Revision:?\*\*:? +`?)draft\b/i;
const DRAFT_FOLDER = /^(schema|specification)\/draft(?=$|[/#?])/;

/** Copies both draft folders whole, since the spec and schema may refer to files beside them. */
export function freezeDraft(edits: Edits, date: Version): void {
  for (const folder of ["schema", "specification"]) {
    const files = listFiles(edits.root, `${folder}/${DRAFT}`, { followFileLinks: true });
    for (const path of files.filter((file) => !posix.basename(file).startsWith("."))) {
      edits.write(
        path.replace(DRAFT_FOLDER, `$1/${date}`),
        /\.mdx?$/.test(path)
          ? freezeDocument(edits.read(path), posix.dirname(path), date)
          : readFileSync(join(edits.root, path)),
      );
    }
  }
}

function freezeDocument(text: string, folder: string, date: Version): string {
  const lines = splitLines(text);
  const bodyStart = findSections(lines, 2)[0]?.start ?? lines.length;
  const relink = (destination: string) => {
    const [, lead = "", rest = ""] = destination.match(/^((?:\.\.?\/)+|\/)(.*)$/) ?? [];
    const target = lead === "/" ? rest : posix.join(folder, destination);
    return lead && DRAFT_FOLDER.test(target)
      ? lead + rest.replace(/(?<=^|\/)draft(?=$|[/#?])/, date)
      : destination;
  };
  return rewriteLines(lines, (line, index) => {
    if (line.literal) return line.text;
    const relinked = rewriteLinks(line.text, relink);
    return index < bodyStart ? relinked.replace(REVISION, (_, label) => label + date) : relinked;
  });
}
