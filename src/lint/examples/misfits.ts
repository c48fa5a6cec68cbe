import type { JsonNode } from "../../extension/document/json-node.js";
import type { Definition } from "../../extension/schema.js";
import { Patterns } from "../../schema/pattern/patterns.js";
import type { Spec } from "../spec.js";
import { type Binding, bindByPlace } from "./bindings.js";
import { findCoreMisfits } from "./core-misfits.js";
import { listsAll, readOwnDeclarations } from "./declarations.js";
import { evaluateExample } from "./evaluate.js";
import { bindByLikeness } from "./likeness.js";
import { type DescribedObject, describedObjects, ownMembersOf } from "./members.js";
import { exampleMessages } from "./messages.js";
import { describeViolations, findMeant, type Misfit, type Severities } from "./misfit.js";
import { compareTablesWithTypes } from "./type-tables.js";

export interface Misfits {
  /** One for each offset. Rules that compare examples with the text leave these places alone. */
  byOffset: ReadonlyMap<number, Misfit>;
  /** The results that lack members which only later revisions require, with those members. */
  outdated: ReadonlyMap<JsonNode, string[]>;
}

const misfitsBySpec = new WeakMap<Spec, Misfits>();

/** Holds the examples to the extension's schema, the document's own declarations, and MCP's shapes. */
export function misfitsOf(spec: Spec): Misfits {
  const misfits = misfitsBySpec.get(spec) ?? findMisfits(spec);
  misfitsBySpec.set(spec, misfits);
  return misfits;
}

function findMisfits(spec: Spec): Misfits {
  const byOffset = new Map<number, Misfit>();
  const patterns = new Patterns();
  const own = readOwnDeclarations(spec);
  const core = findCoreMisfits(spec, own.schemas, patterns);
  const { described } = core;
  const settings = new Set<JsonNode>(spec.settings.map(({ node }) => node));
  // `field-mismatch` reports a misspelled setting, and can fix it.
  const misspelled = new Set(
    [...settings]
      .flatMap(ownMembersOf)
      .filter(
        ({ key }) => !spec.documentedWords.has(key.name) && spec.documentedFields.of(key.name)[0],
      )
      .map(({ key }) => key.start),
  );
  const note = (misfits: Iterable<Misfit>) => {
    for (const misfit of misfits) {
      if (!byOffset.has(misfit.at) && !misspelled.has(misfit.at)) byOffset.set(misfit.at, misfit);
    }
  };

  const hold = (bindings: Iterable<Binding>, severities: Severities) => {
    for (const { node, candidates, leeway, mayHaveOthers } of bindings) {
      const [nearest] = candidates
        .map((each) => ({
          ...each,
          violations: evaluateExample(each.node, node, leeway?.(each) ?? {}, patterns),
        }))
        .sort((a, b) => a.violations.length - b.violations.length);
      if (!nearest) continue;
      note(describeViolations(nearest.violations, { name: nearest.name }, severities));
      for (const object of describedObjects(
        node,
        candidates.map((each) => each.node),
      )) {
        // `spec-schema-mismatch` compares the schema's settings with tables and examples at once.
        const hasOwnCheck =
          spec.envelopes.has(object.node) ||
          (spec.schema?.settings[0] && settings.has(object.node));
        const isListed = !described.has(object.node) && listsAll(object.parts, own);
        if (isListed && !hasOwnCheck && !mayHaveOthers) note(findUndeclared(object, nearest));
        described.add(object.node);
      }
    }
  };
  if (spec.schema) hold(bindByPlace(spec, spec.schema), {});
  note(core.misfits);
  for (const schema of own.schemas) hold(bindByPlace(spec, schema), { lacking: "warning" });
  if (own.definitions.length > 0) {
    hold(bindByLikeness(spec, own.definitions, described), { wrong: "warning" });
  }
  note(compareTablesWithTypes(spec, own));
  return { byOffset, outdated: core.outdated };
}

function* findUndeclared(
  { node, fields }: DescribedObject,
  definition: Definition,
): Iterable<Misfit> {
  for (const { key } of ownMembersOf(node).filter(({ key }) => !fields.has(key.name))) {
    const meant = findMeant(node, key.name, fields.keys());
    yield {
      at: key.start,
      cause: `${definition.name} ${key.name}`,
      message: exampleMessages.undeclared(key.name, definition.name, { meant }),
      severity: "warning",
      isAboutText: true,
    };
  }
}
