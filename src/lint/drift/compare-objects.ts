import type { JsonValue } from "../../base/json.js";
import { isCoreShape } from "../../extension/core-shapes.js";
import { isEnvelopeType } from "../../mcp/names.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { constantOf } from "../../schema/structure.js";
import { placeOf } from "./causes.js";
import type { Comparison, Site } from "./compare.js";
import { isEnvelope, isForeign, isTypeScript, standsForUndefined, type Variant } from "./copy.js";
import { driftMessages as say } from "./messages.js";
import { groupVariants, isBaseOf, membersOf, particularTo } from "./objects.js";

import { type Both, both, other, ownAmong, SIDES } from "./sides.js";
import { listedKeysOf, nodeOf } from "./values.js";

/** What MCP's base types give a message, its params or its result. */
const ENVELOPE_MEMBER = /^(?:jsonrpc|id|method|params|_meta|resultType)$/;

export function compareVariants(
  comparison: Comparison,
  site: Site,
  variants: Both<Variant[]>,
  isVague: Both<boolean>,
): void {
  const isExcerpt = variants[0].flat().some((part) => comparison.copies[0].isExcerpt?.(part));
  const isPartial: Both<boolean> = [isVague[0] || isExcerpt, isVague[1]];
  if (variants.every(({ length }) => length === 1)) {
    compareMembers(comparison, site, variants, isPartial);
    return;
  }
  const { tag, groups } = groupVariants(variants);
  const unpaired = SIDES.flatMap((side) =>
    [...groups[side].keys()]
      .filter((key) => !groups[other(side)].has(key))
      .map((key) => ({ side, key })),
  );
  if (tag === undefined && unpaired.length > 0) {
    // All the members of one copy are held to all those of the other.
    const before = comparison.drifts.length;
    const union = SIDES.find((side) => isBaseOf(variants[other(side)], variants[side]));
    if (union !== undefined && !isPartial[other(union)]) {
      comparison.report(site, say.union(site.path, union, comparison.labels(union)));
    }
    compareMembers(
      comparison,
      site,
      variants,
      isPartial,
      union === undefined ? [] : particularTo(variants[union]),
    );
    if (comparison.drifts.length > before || isPartial.includes(true)) return;
  }
  for (const { side, key } of unpaired.filter((each) => !isPartial[other(each.side)])) {
    const members = tag === undefined ? key : `${tag}: ${key}`;
    comparison.report(
      site,
      say.alternative(site.path, side, `{ ${members} }`, comparison.labels(side)),
    );
  }
  for (const [key, first] of groups[0]) {
    const second = groups[1].get(key);
    if (!second) continue;
    const path = tag === undefined ? site.path : `${site.path}(${tag}: ${key})`;
    compareMembers(comparison, { ...site, path }, [first, second], isPartial);
    // Which value of one member goes with which of another is lost in a group.
    if (first.length + second.length > 2 && !areEqual(comparison, site.at, [first, second])) {
      comparison.uncompared.add(path);
    }
  }
}

function compareMembers(
  comparison: Comparison,
  site: Site,
  variants: Both<Variant[]>,
  isPartial: Both<boolean>,
  skipped: string[] = [],
): void {
  const members = both(variants, (side) => side.map(membersOf));
  const names = new Set(members.flat().flatMap((each) => [...each.keys()]));
  for (const name of skipped) names.delete(name);
  const hasEnvelope = variants.flat(2).some(isEnvelope);
  for (const name of names) {
    const nodes = both(members, (side) =>
      side.flatMap((each) => (each.has(name) ? [each.get(name) ?? []] : [])),
    );
    const path = `${site.path}.${name}`;
    const here = { ...site, at: ownAmong(nodes[0].flat(), site.at) };
    const lacking = SIDES.find((side) => nodes[side].length === 0);
    if (lacking !== undefined) {
      const side = other(lacking);
      const declared = nodes[side].flat();
      if (isPartial[lacking]) continue;
      const isImplied =
        (names.has("method") && /^(?:jsonrpc|id)$/.test(name)) ||
        (ENVELOPE_MEMBER.test(name) && declared.every(isInherited));
      if (isImplied && !comparison.options.isGenerated) continue;
      const isInBase = ENVELOPE_MEMBER.test(name) && variants[lacking].flat().some(isEnvelope);
      if (isInBase && (name === "jsonrpc" || constantOf(declared) === undefined)) {
        if (declared.some(({ sub }) => sub.properties)) comparison.uncompared.add(path);
        continue;
      }
      const properties = new Map([[name, wholeOf(site.at, nodes[side])]]);
      const witness = findWitness(
        comparison,
        variants[lacking],
        nodeOf(site.at, {}, { properties }),
      );
      comparison.report(here, say.member(path, side, { ...comparison.labels(side), witness }), {
        cause: declared[0],
      });
      continue;
    }
    const isRequired = both(
      variants,
      (side, index) =>
        side.every((parts) => parts.some(({ own }) => own.required?.includes(name))) &&
        !nodes[index].flat().some(({ sub }) => sub.anyOf?.some(standsForUndefined)),
    );
    const side = isRequired[0] ? 0 : 1;
    // An excerpt in TypeScript still shows whether a member has a `?`.
    const mayBeUnsaid = isPartial[0] && side === 1 && !isTypeScript(site.at);
    const isBases = hasEnvelope && /^(?:jsonrpc|id|_meta|resultType)$/.test(name);
    if (isRequired[0] !== isRequired[1] && !mayBeUnsaid && !isBases) {
      const witness = findWitness(
        comparison,
        variants[other(side)],
        nodeOf(site.at, { required: [name] }),
      );
      comparison.report(here, say.required(path, side, { ...comparison.labels(side), witness }));
    }
    if (!nodes.some((each) => each.flat().every(isCoreShape)))
      comparison.descend(site, `.${name}`, nodes);
  }
  if (!isPartial.includes(true)) compareOtherKeys(comparison, site, variants);
}

function compareOtherKeys(comparison: Comparison, site: Site, variants: Both<Variant[]>): void {
  const others = both(variants, (side) =>
    side.map((parts) =>
      parts.flatMap((part) => (listedKeysOf(part) ? [] : (part.sub.additionalProperties ?? []))),
    ),
  );
  // A generator may close an object on which its source is silent, and each part of an intersection.
  const isClosed = (node: SchemaNode) => node.raw === false && !isTypeScript(node);
  const [first, second] = both(others, (side) => side.flat());
  if (first.length + second.length === 0) return;
  const isIntersection = variants[1].some(
    (parts) => parts.filter(({ own }) => own.type?.includes("object")).length > 1,
  );
  if (second.some(isClosed) && (isIntersection || first.every(isInherited))) return;
  // typescript-json-schema writes `Record<string, T>` as a definition that says nothing of `T`.
  if (
    second.length === 0 &&
    variants[1].flat().some(({ pointer }) => /\/Record<[^/]*$/.test(pointer))
  ) {
    comparison.uncompared.add(`${site.path}.*`);
    return;
  }
  comparison.descend(site, ".*", others);
}

function findWitness(
  comparison: Comparison,
  accepted: Variant[],
  rejects: SchemaNode,
): JsonValue | undefined {
  const result = comparison.facts.findDifference({
    accepts: wholeOf(
      rejects,
      accepted.map((parts) => parts.map(withoutLinks)),
    ),
    rejects,
  });
  return result.is === "found" ? result.value : undefined;
}

function areEqual(comparison: Comparison, near: SchemaNode, variants: Both<Variant[]>): boolean {
  const wholes = both(variants, (side) => wholeOf(near, side));
  return SIDES.every(
    (side) => comparison.facts.answer(wholes[side], wholes[other(side)]).result === "no",
  );
}

/** A variant lists the parts that these lead to, with the names resolved that the engine does not know. */
function withoutLinks(part: SchemaNode): SchemaNode {
  if (isForeign(part)) return part;
  const { $ref: _ref, allOf: _allOf, anyOf: _anyOf, oneOf: _oneOf, ...sub } = part.sub;
  return nodeOf(part, isEnvelope(part) ? { type: ["object"] } : part.own, sub);
}

function wholeOf(near: SchemaNode, choices: SchemaNode[][]): SchemaNode {
  return nodeOf(near, {}, { anyOf: choices.map((allOf) => nodeOf(near, {}, { allOf })) });
}

/** Whether a member comes from an imported file, or from a copy of one of MCP's base types. */
function isInherited(node: SchemaNode): boolean {
  return (
    placeOf(node).file !== node.file.source.name ||
    isEnvelopeType(node.pointer.split("/")[2] ?? "?")
  );
}
