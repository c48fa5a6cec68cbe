import { InputError } from "../../../base/errors.js";
import { locateIn } from "../../../base/positions.js";
import type { ExtensionSchema } from "../../../extension/schema.js";
import {
  errorAt,
  type FillOptions,
  fillRegions,
  parseForFilling,
} from "../../../markdown/edit/regions.js";
import type { Region } from "../../../markdown/model.js";
import { parseRegions } from "../../../markdown/parse.js";
import type { Revision } from "../../../mcp/revisions/revision.js";
import { drawSequence } from "./diagram.js";
import { listErrors } from "./error-table.js";
import { describeFields } from "./fields-table.js";
import { countMessages } from "./message-count.js";

type Summarize = (schema: ExtensionSchema, claimed?: readonly Revision[]) => string[];

/** The regions that are about the whole schema, and so name no definition. */
const SUMMARIES = new Map<string, Summarize>([
  ["diagram", drawSequence],
  ["messages", countMessages],
  ["errors", listErrors],
]);

/** The lines of a definition's table, or of a summary. Undefined if the schema has no such definition. */
export type Tables = (definition: string, kind?: string) => string[] | undefined;

export interface SpecOptions extends FillOptions {
  /** The tables of the schema's earlier versions. */
  earlier?: Iterable<Tables>;
}

export function tablesOf(schema: ExtensionSchema, claimed?: readonly Revision[]): Tables {
  return (name, kind = "fields") => {
    const summarize = SUMMARIES.get(kind);
    return summarize ? summarize(schema, claimed) : describeFields(schema, name);
  };
}

/** The spec, with each of its regions made from the schema. */
export function deriveSpec(specText: string, tables: Tables, options: SpecOptions = {}): string {
  const spec = parseForFilling(specText, parseRegions);
  const unknown = spec.regions.find(({ kind, argument }) =>
    argument ? kind !== "fields" : !SUMMARIES.has(kind),
  );
  if (unknown) {
    const problem =
      'unknown region. A spec takes "fields <Definition>", "diagram", "messages" and "errors".';
    throw errorAt(spec, unknown.beginMarker.start, problem);
  }
  const contents = new Map(
    spec.regions.map((region) => [region, tables(region.argument, region.kind)]),
  );
  // All at once, because removing a feature from the schema orphans several regions.
  const orphans = spec.regions.filter((region) => !contents.get(region));
  if (orphans.length > 0) {
    const locate = locateIn(spec.text);
    const lines = orphans.map(
      ({ argument, beginMarker }) =>
        `\n  line ${locate(beginMarker.start).line}: no definition ${argument}`,
    );
    throw new InputError(
      `the schema lacks what these regions show. Correct each marker, or remove its region:${lines.join("")}`,
    );
  }
  const now = (region: Region) => contents.get(region)?.join("\n") ?? "";
  function* earlier({ argument, kind }: Region) {
    for (const old of options.earlier ?? []) yield old(argument, kind)?.join("\n") ?? "";
  }
  return fillRegions(spec, { now, earlier }, options);
}
