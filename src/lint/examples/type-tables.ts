import { groupBy } from "../../base/group-by.js";
import { type FieldTable, fitsType } from "../../extension/document/field-tables.js";
import type { JsonNode } from "../../extension/document/json-node.js";
import { isDiscussion } from "../../extension/prose/sections.js";
import type { Definition } from "../../extension/schema.js";
import { COMMON_FIELDS } from "../../mcp/names.js";
import type { FindingMessage } from "../../report/message.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { alternativesOf, fieldsOf, requiredBy, withConjuncts } from "../../schema/structure.js";
import { captionOf, type Spec } from "../spec.js";
import { listsAll, MAX_DEFINITIONS_PER_NAME, type OwnDeclarations } from "./declarations.js";
import { exampleMessages } from "./messages.js";
import type { Mismatch } from "./mismatch.js";

/** Compares each table of fields with the one type in the document that has most of its rows. */
export function* compareTablesWithTypes(spec: Spec, own: OwnDeclarations): Iterable<Mismatch> {
  if (spec.fieldTables.length === 0) return;
  const types = own.definitions
    .map((definition) => ({ ...definition, parts: withConjuncts([definition.node]) }))
    .filter(({ parts }) => parts.every((part) => alternativesOf(part).length === 0))
    .map((type) => ({ ...type, fields: fieldsOf(type.parts) }));
  const byField = groupBy(
    types.flatMap((type) => [...type.fields.keys()].map((field) => ({ field, type }))),
    ({ field }) => field,
  );
  for (const table of spec.fieldTables.filter(({ table }) => !isDiscussion(table.section))) {
    const hits = [...table.fields.keys()].flatMap(
      (name) => byField.get(name)?.slice(0, MAX_DEFINITIONS_PER_NAME) ?? [],
    );
    const caption = captionOf(table.table).split(/\W+/);
    const [type, rival] = [...groupBy(hits, (hit) => hit.type)]
      .filter(([{ name, fields }, { length }]) => {
        const isAlike = length >= 3 && length * 4 >= Math.max(fields.size, table.fields.size) * 3;
        return isAlike || (caption.includes(name) && length * 2 > table.fields.size);
      })
      .map(([each]) => each);
    if (type && !rival) yield* compare(table, type, type.fields, listsAll(type.parts, own));
  }
}

function* compare(
  table: FieldTable,
  { name: type, node }: Definition,
  fields: ReadonlyMap<string, SchemaNode[]>,
  isComplete: boolean,
): Iterable<Mismatch> {
  const required = requiredBy([node]);
  for (const { name, at, isRequired, isOptional, type: written } of table.fields.values()) {
    const differ = (message: FindingMessage): Mismatch => ({
      at,
      message,
      severity: "warning",
      isAboutText: true,
    });
    const schemas = fields.get(name);
    const [declared] = withConjuncts(schemas ?? []).flatMap(({ own }) => own.type ?? []);
    if (!schemas) {
      if (isComplete && !COMMON_FIELDS.has(name))
        yield differ(exampleMessages.row(name, type, "undeclared"));
    } else if (isRequired && !required.includes(name)) {
      yield differ(exampleMessages.row(name, type, "required"));
    } else if (isOptional && required.includes(name)) {
      yield differ(exampleMessages.row(name, type, "optional"));
    } else if (declared && !/["']/.test(written) && !fitsType(sampleOf(declared), written)) {
      yield differ(exampleMessages.rowType(name, type, { written, declared }));
    }
  }
}

/** TypeScript has no integers, so a number stands for both. */
function sampleOf(type: string): JsonNode {
  const node = { start: 0, end: 0, children: [] };
  return /^(?:integer|number)$/.test(type)
    ? { ...node, type: "number", value: 1 }
    : { ...node, type: type as JsonNode["type"] };
}
