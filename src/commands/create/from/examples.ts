import { groupBy } from "../../../base/group-by.js";
import type { JsonObject } from "../../../base/json.js";
import { locateIn } from "../../../base/positions.js";
import { type JsonNode, membersOf } from "../../../extension/document/json-node.js";
import type { SpecFile } from "../../../extension/spec.js";
import type { AddRequest } from "../../add/addition.js";
import type { Found, Place } from "./survey.js";

/** The core protocol adds these to any params or result. */
const CORE_MEMBERS = ["_meta", "resultType"];

const locators = new WeakMap<SpecFile, ReturnType<typeof locateIn>>();

export function placeIn(spec: SpecFile, offset: number): Place {
  const locate = locators.get(spec) ?? locateIn(spec.document.text);
  locators.set(spec, locate);
  return { file: spec.name, line: locate(offset).line };
}

/** A feature that `nodes` are examples of. Without a `doubt`, the first reading is known to be right. */
export function foundIn(
  spec: SpecFile,
  nodes: JsonNode[],
  label: string,
  readings: AddRequest[],
  doubt?: string,
): Found {
  const shownAt = nodes.map(({ start }) => start);
  const place = placeIn(spec, shownAt[0] ?? 0);
  return { label, place, readings, shownAt, doubt, chosen: doubt ? undefined : readings[0] };
}

/** For `--type`. */
export function typeOfExamples(nodes: readonly JsonNode[]): string {
  const shape = shapeOfExamples(nodes);
  const isPlain = Object.keys(shape).length === 1 && typeof shape.type === "string";
  return isPlain ? String(shape.type) : JSON.stringify(shape);
}

/** Without the keys that stand for others, such as `"..."` and `"<name>"`. */
export function realMembersOf(node: JsonNode | undefined) {
  return membersOf(node).filter(({ key }) => !/^<.*>$|\.\.\.|…/.test(key.name));
}

/** What all the examples have in common. An example cannot show that a field is required. */
export function shapeOfExamples(nodes: readonly JsonNode[]): JsonObject {
  const known = nodes.filter(({ type }) => type !== "placeholder");
  const types = [...new Set(known.map(({ type }) => type))];
  if (types.every((type) => type === "null")) return {};
  const shape: JsonObject = { type: types.length === 1 ? (types[0] as string) : types };
  if (types.includes("object")) {
    const members = known
      .flatMap(realMembersOf)
      .filter(({ key }) => !CORE_MEMBERS.includes(key.name));
    shape.properties = Object.fromEntries(
      [...groupBy(members, ({ key }) => key.name)].map(([name, all]) => [
        name,
        shapeOfExamples(all),
      ]),
    );
  }
  if (types.includes("array")) {
    shape.items = shapeOfExamples(
      known.flatMap((node) => (node.type === "array" ? node.children : [])),
    );
  }
  return shape;
}
