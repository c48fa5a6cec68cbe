import { groupBy } from "../../../base/group-by.js";
import { membersOf } from "../../../extension/document/json-node.js";
import { type ExtensionSchema, wireDefinitionsOf } from "../../../extension/schema.js";
import type { SpecFile } from "../../../extension/spec.js";
import { findCoreError } from "../../../mcp/error-codes.js";
import { isNotificationMethod } from "../../../mcp/methods.js";
import { CORE_CAPABILITIES } from "../../../mcp/names.js";
import { reachableFrom } from "../../../schema/load/node.js";
import { alternativesOf, withConjuncts } from "../../../schema/structure.js";
import type { AddRequest } from "../../add/addition.js";
import { stemFor } from "./complete-schema.js";
import { isOwnKey } from "./example-attachments.js";
import { errorNameFor } from "./example-features.js";
import { placeIn } from "./examples.js";
import { isOwnMethod } from "./messages.js";
import { placeOf } from "./schema-files.js";
import type { Survey, Unused } from "./survey.js";

/** The definitions that nothing on the wire refers to. A union of messages has done its job. */
export function findUnusedTypes(schema: ExtensionSchema, { places }: Survey): Unused[] {
  const wire = wireDefinitionsOf(schema).map(({ node }) => node);
  const used = reachableFrom(wire);
  const messages = new Set(withConjuncts([...schema.messages.values()].map(({ node }) => node)));
  return [...schema.graph.definitions].flatMap(([name, node]) => {
    const members = withConjuncts([node, ...withConjuncts([node]).flatMap(alternativesOf)]);
    if (
      used.has(node) ||
      members.some((member) => messages.has(member) && member.sub.properties?.has("method"))
    )
      return [];
    const what = `the type ${name}: it is in the schema, but no feature has it.`;
    return { ...(places.get(name) ?? placeOf(node)), what };
  });
}

/** The names that only the text has, and the tables and keys that no feature came from. */
export function findUnusedInSpec(
  spec: SpecFile,
  schema: ExtensionSchema,
  survey: Survey,
): Unused[] {
  const own = survey.start.identifier ?? survey.identifier;
  const unused: Unused[] = [];
  const list = (offset: number, what: string, request?: AddRequest) =>
    unused.push({ ...placeIn(spec, offset), what, requests: request && [request] });
  const firstOfEach = <Use>(uses: Use[], nameOf: (use: Use) => unknown) =>
    [...groupBy(uses, nameOf).values()].map(([first]) => first);
  const labels = [
    ...survey.found.map(({ label }) => label),
    ...survey.unused.map(({ what }) => what),
  ];
  const listed = new Set(labels.flatMap((label) => label.split(/[\s":]+/)));
  const shown = new Set(survey.found.flatMap(({ shownAt }) => shownAt));
  const declaredKeys = new Set(schema.meta.map(({ carrier }) => carrier.key ?? own));
  const keyNames = new Set([own, ...spec.keyUses.map(({ name }) => name)]);

  const methods = spec.methodUses.filter(
    ({ name, place }) =>
      ["definition", "call", "text"].includes(place) &&
      name.includes("/") &&
      isOwnMethod(name, survey) &&
      !listed.has(name) &&
      !keyNames.has(name),
  );
  for (const [wire, uses] of groupBy(methods, ({ name }) => name)) {
    const kind = isNotificationMethod(wire) ? "notification" : "method";
    // In a sentence, a name with a slash can be anything.
    const named = uses.find(({ place }) => place !== "text");
    const what = `${wire}: no declaration or example shows it as a message.`;
    list((named ?? uses[0]).start, what, named && { kind, name: stemFor(wire), wire });
  }

  const keys = spec.keyUses.filter(({ name, role, member, prose }) => {
    if (role === "extension" || !isOwnKey(name, own) || (declaredKeys.has(name) && !member))
      return false;
    if (member) return role === "meta" && !shown.has(member.start);
    return !listed.has(name) && !prose?.isAside && (role === "meta" || name !== own);
  });
  for (const { name: wire, role, start } of firstOfEach(keys, ({ name }) => name)) {
    if (role !== "meta" && !wire.startsWith(own.replace(/\/.*/, "/"))) continue;
    if (schema.messages.has(wire)) continue;
    list(start, `the key ${wire}: nothing there shows a core message or object that carries it.`, {
      kind: "meta",
      name: stemFor(wire),
      wire,
      on: ["PLACE"],
    });
  }

  const codes = spec.codeUses.filter(
    ({ code }) =>
      !findCoreError(code) &&
      !listed.has(String(code)) &&
      !schema.errors.some(({ carrier }) => carrier.code === code),
  );
  for (const { code, name, start } of firstOfEach(codes, ({ code }) => code)) {
    const request = { kind: "error", name: errorNameFor(code, name), code } as const;
    list(start, `the error ${code}: no example response of MCP shows it.`, request);
  }

  const capabilities = spec.members
    .filter(({ key }) => /^capabilities$|\/clientCapabilities$/.test(key.name))
    .flatMap(membersOf)
    .filter(({ key }) => !CORE_CAPABILITIES.has(key.name));
  const others = spec.keyUses.flatMap(({ name, role, member }) =>
    role === "extension" && name !== own && member?.children.length ? member : [],
  );
  for (const { key } of firstOfEach([...capabilities, ...others], ({ key }) => key.name)) {
    list(key.start, `the capability ${key.name}: settings stand under ${own} in \`extensions\`.`);
  }
  for (const { fields } of spec.fieldTables) {
    const [first] = fields.values();
    if (first)
      list(first.at, `the table of ${[...fields.keys()].join(", ")}: tables are not read.`);
  }
  return unused;
}

/** The first line of each code block that nothing was taken from, and that is not listed otherwise. */
export function findUnusedBlocks(spec: SpecFile, survey: Survey, unused: Unused[]): number[] {
  const lineOf = (offset: number) => placeIn(spec, offset).line;
  const lines = [
    ...[...survey.places.values(), ...unused].map(({ line }) => line),
    ...survey.found.flatMap(({ shownAt }) => shownAt.map(lineOf)),
  ];
  return spec.document.fences
    .map(({ start, end }) => [lineOf(start), lineOf(end - 1)] as const)
    .filter(([first, last]) => !lines.some((line) => line >= first && line <= last))
    .map(([first]) => first);
}
