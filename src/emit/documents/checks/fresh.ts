import type { Edits } from "../../../base/edits.js";
import { locateIn } from "../../../base/positions.js";
import { datesOf, SUPPORTED_REVISIONS } from "../../../mcp/revisions/index.js";
import { checksPath, specPath } from "../../../project/layout.js";
import type { Manifest } from "../../../project/manifest.js";
import { renderHeader, templateRows } from "./template-rows.js";

/**
 * The checks file for a spec whose requirements all come from templates. It is what `startChecks`
 * writes, in a fraction of the time: each row finds its sentence by the words from its keyword on.
 */
export function writeTemplateChecks(manifest: Manifest, edits: Edits): void {
  const spec = edits.read(specPath(manifest));
  const plain = spec.replace(/\*\*|\[(?=[^\]\n]*\]\()|\]\([^)\n]*\)/g, "");
  const locate = locateIn(plain);
  const rows = templateRows(manifest, spec, {})
    .map((row) => ({ ...row, at: plain.indexOf(row.text.replace(/^.*(?=MUST|SHOULD)/, "")) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  const tools = new Map(rows.flatMap((row) => [...row.tools]));
  const parts = [
    renderHeader(manifest, specPath(manifest), datesOf(SUPPORTED_REVISIONS)),
    ...tools.values(),
    "requirements:\n",
    rows.map(({ yaml, at }) => yaml.replace("line: 0", `line: ${locate(at).line}`)).join("\n"),
  ];
  edits.write(checksPath(manifest), parts.join(""));
}
