import { groupBy } from "../../base/group-by.js";
import { namesIn } from "../../extension/requirements/mentions.js";
import { readProtocolRevisions, type WireName } from "../../extension/requirements/wire-names.js";
import { spanAround } from "../../markdown/offset-map.js";
import type { SpecEdition } from "./edition.js";

/** The wire names that the old spec defined and the new one has nowhere. */
export function findLostNames(
  old: SpecEdition,
  now: SpecEdition,
  schemaIsCompared: boolean,
): WireName[] {
  const claimed = new Set(now.files.flatMap(readProtocolRevisions).map(({ name }) => name));
  const revisions = old.files
    .flatMap(readProtocolRevisions)
    .filter(({ name }) => !claimed.has(name));
  const lost = [
    ...revisions,
    ...findUnmentioned(old, now).filter((name) => !schemaIsCompared || !isGenerated(name)),
  ];
  return [...groupBy(lost, ({ name }) => name).values()].map(([first]) => first);
}

function findUnmentioned(old: SpecEdition, now: SpecEdition): WireName[] {
  const vanished = new Set([...old.mentions].filter((name) => !now.mentions.has(name)));
  if (vanished.size === 0) return [];
  // What the schema has, or had, is for the comparison of schemas to report.
  const inSchema = new Set(
    now.schema && old.schema ? namesInSchema(old.schema.graph.root.raw) : [],
  );
  // A name that only lost its backticks is still there.
  const blocks = new Set(
    now.files.flatMap(({ document }) => document.prose.map(({ text }) => text)),
  );
  return old.wireNames.filter(
    ({ name, block }) =>
      vanished.has(name) && !inSchema.has(name) && !(block && blocks.has(block.text)),
  );
}

function isGenerated({ file, offset }: WireName): boolean {
  return spanAround(file.document.regions, offset)?.kind === "fields";
}

function namesInSchema(schema: unknown): string[] {
  return namesIn(
    JSON.stringify(schema, (key, value) =>
      key === "description" && typeof value === "string" ? undefined : value,
    ),
  );
}
