import type { Source } from "../base/source.js";
import { renameIdentifier } from "../extension/rename.js";
import type { Edition } from "../project/editions.js";
import type { Report } from "../report/finding.js";

const REFERENCE_TO_ANOTHER_FILE = /"\$(?:ref|dynamicRef)"\s*:\s*"(?!#)/;
const REVISION_LINE = /^- \*\*Revision\*\*:.*/m;

/** Loads each half's engine only if its file has changed. */
export async function compareEditions(old: Edition, now: Edition): Promise<Report> {
  const carryOver = (source?: Source) => source && renamed(source, old.identifier, now.identifier);
  const schemas = await compareSchemas(carryOver(old.schema), now.schema);
  const specs = await compareSpecs(carryOver(old.spec), now.spec);
  return { ...schemas, findings: [...schemas.findings, ...specs.findings] };
}

async function compareSchemas(old?: Source, now?: Source): Promise<Report> {
  if (!old || !now || (old.text === now.text && !REFERENCE_TO_ANOTHER_FILE.test(now.text))) {
    return { findings: [] };
  }
  const { diffSchemaSources } = await import("../schema/diff.js");
  return diffSchemaSources(old, now);
}

async function compareSpecs(old?: Source, now?: Source): Promise<Report> {
  const body = ({ text }: Source) => text.replace(REVISION_LINE, "");
  if (!old || !now || body(old) === body(now)) return { findings: [] };
  const { diffSpecSources } = await import("./requirements/diff.js");
  return diffSpecSources(old, now, { schemaIsCompared: true });
}

/** The source as it would read under the other identifier, so that the move itself is no change. */
function renamed(source: Source, from: string, to: string): Source {
  if (from === to) return source;
  return {
    name: source.name,
    text: renameIdentifier(source.text, from, to),
    openRelative(path) {
      const other = source.openRelative?.(path);
      return other && renamed(other, from, to);
    },
  };
}
