import { resolveCoreTypes } from "../../extension/core-types.js";
import { valuePathOf } from "../../extension/declarations.js";
import { findShownPlaces } from "../../extension/document/holders.js";
import type { JsonNode } from "../../extension/document/json-node.js";
import type { Definition } from "../../extension/schema.js";
import { Patterns } from "../../schema/pattern/patterns.js";
import type { Spec } from "../spec.js";
import { type Binding, bindByPlace } from "./bindings.js";
import { findCoreMismatches } from "./core-mismatches.js";
import { listsAll, readOwnDeclarations } from "./declarations.js";
import { evaluateExample } from "./evaluate.js";
import { bindByLikeness } from "./likeness.js";
import { type DescribedObject, describedObjects, ownMembersOf } from "./members.js";
import { exampleMessages } from "./messages.js";
import { describeViolations, findMeant, type Mismatch, type Severities } from "./mismatch.js";
import { compareTablesWithTypes } from "./type-tables.js";

export interface Mismatches {
  /** One for each offset. Rules that compare examples with the text leave these places alone. */
  byOffset: ReadonlyMap<number, Mismatch>;
  /** The results that lack members which only later revisions require, with those members. */
  outdated: ReadonlyMap<JsonNode, string[]>;
}

const mismatchesBySpec = new WeakMap<Spec, Mismatches>();

/** Holds the examples to the extension's schema, the document's own declarations, and MCP's shapes. */
export function mismatchesOf(spec: Spec): Mismatches {
  const mismatches = mismatchesBySpec.get(spec) ?? findMismatches(spec);
  mismatchesBySpec.set(spec, mismatches);
  return mismatches;
}

function findMismatches(spec: Spec): Mismatches {
  const byOffset = new Map<number, Mismatch>();
  const patterns = new Patterns();
  if (spec.schema) resolveCoreTypes(spec.schema.graph, spec.possibleRevisions);
  const own = readOwnDeclarations(spec);
  const core = findCoreMismatches(spec, own.schemas, patterns);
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
  const note = (mismatches: Iterable<Mismatch>) => {
    for (const mismatch of mismatches) {
      if (!byOffset.has(mismatch.at) && !misspelled.has(mismatch.at))
        byOffset.set(mismatch.at, mismatch);
    }
  };

  const compareWithDefinitions = (bindings: Iterable<Binding>, severities: Severities) => {
    for (const { node, candidates, tolerance, mayHaveOthers } of bindings) {
      const [nearest] = candidates
        .map((each) => ({
          ...each,
          violations: evaluateExample(each.node, node, tolerance?.(each) ?? {}, patterns),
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
  if (spec.schema) compareWithDefinitions(bindByPlace(spec, spec.schema), {});
  note(findLackingValues(spec));
  note(core.mismatches);
  for (const schema of own.schemas)
    compareWithDefinitions(bindByPlace(spec, schema), { lacking: "warning" });
  if (own.definitions.length > 0) {
    compareWithDefinitions(bindByLikeness(spec, own.definitions, described), { wrong: "warning" });
  }
  note(compareTablesWithTypes(spec, own));
  return { byOffset, outdated: core.outdated };
}

function findLackingValues(spec: Spec): Mismatch[] {
  const { schema, identifier = "" } = spec;
  const required = schema?.attachments.filter(({ isRequired }) => isRequired) ?? [];
  return findShownPlaces(spec, required, identifier)
    .filter(({ isLacking }) => isLacking)
    .map(({ node, target, attachment }) => {
      const { definition, carrier } = attachment;
      const path = valuePathOf(attachment, identifier);
      return {
        at: node.start,
        cause: `${definition.name} ${target}`,
        message: exampleMessages.lacksRequired(definition.name, target, {
          part: carrier.part,
          path,
        }),
      };
    });
}

function* findUndeclared(
  { node, fields }: DescribedObject,
  definition: Definition,
): Iterable<Mismatch> {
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
