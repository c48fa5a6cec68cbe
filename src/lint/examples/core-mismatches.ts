import { positionOf } from "../../extension/declarations.js";
import { type JsonNode, namesAbove } from "../../extension/document/json-node.js";
import { codeIn } from "../../extension/prose/blocks.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { TASKS_EXTENSION } from "../../mcp/methods.js";
import { resultMembersOf } from "../../mcp/revisions/revision.js";
import type { Patterns } from "../../schema/pattern/patterns.js";
import { propertyAt } from "../../schema/structure.js";
import type { Spec } from "../spec.js";
import { findCoreExamples } from "./core.js";
import { type ExampleViolation, evaluateExample } from "./evaluate.js";
import { describedObjects, ownMembersOf } from "./members.js";
import { exampleMessages } from "./messages.js";
import { describeViolations, findMeant, type Mismatch } from "./mismatch.js";

export interface CoreMismatches {
  mismatches: Mismatch[];
  /** The results that lack members which only later revisions require, with those members. */
  outdated: Map<JsonNode, string[]>;
  /** The objects whose members the core protocol lists. */
  described: Set<JsonNode>;
}

const JSON_TYPE = /^(?:object|array|string|number|integer|boolean|null)$/;

/** Holds the examples to MCP's own shapes, except where the document or its schemas change those. */
export function findCoreMismatches(
  spec: Spec,
  schemas: readonly ExtensionSchema[],
  patterns: Patterns,
): CoreMismatches {
  const found: CoreMismatches = { mismatches: [], outdated: new Map(), described: new Set() };
  // A SEP for the core protocol shows what the protocol is to become, or was at the time.
  if (spec.sep && spec.isRecord) return found;
  const mayChangeCore = spec.sep !== undefined && !spec.specifiesExtension;
  let ownValues: Set<unknown> | undefined;
  const isOwnValue = ({ keyword, node: { value } }: ExampleViolation) => {
    if (!/^(?:const|enum)$/.test(keyword) || JSON_TYPE.test(String(value))) return false;
    ownValues ??= readOwnValues(spec);
    return ownValues.has(value);
  };

  const isOwnMember = (name: string) =>
    spec.schema?.attachments.some(
      ({ kind, carrier }) => kind === "member" && positionOf(kind, carrier.key ?? "").name === name,
    );

  for (const { node, shapes, tolerance, message, isCertain } of findCoreExamples(spec)) {
    const isRedefined = schemas.some(({ messages }) => messages.has(message?.method ?? ""));
    const isAboutTasks = shapes.some(({ name }) => name.includes("Task"));
    if (isAboutTasks && (isRedefined || spec.identifier === TASKS_EXTENSION)) continue;
    const outcomes = shapes.map((shape) => ({
      shape,
      violations: evaluateExample(shape.node, node, tolerance, patterns).filter(
        (each) => !isOwnValue(each) && !hasOwnRule(each) && !isRedeclared(each, schemas),
      ),
    }));
    // It is wrong only if no revision that it could be of accepts it.
    const [nearest] = outcomes.sort((a, b) => a.violations.length - b.violations.length);
    if (!nearest) continue;
    const { name, revision } = nearest.shape;
    const isOutdated = ({ lacks = "", path }: ExampleViolation) =>
      path.length === 0 &&
      (isAboutTasks ? lacks === "resultType" : Object.hasOwn(resultMembersOf(revision), lacks));
    const outdated = nearest.violations.filter(isOutdated).flatMap(({ lacks }) => lacks ?? []);
    if (outdated.length > 0) found.outdated.set(node, outdated);
    const owner =
      isAboutTasks && revision.hasTasksExtension ? "the Tasks extension" : `MCP ${revision.date}`;
    const others = outcomes.slice(1).map(({ shape }) => shape.revision.date);
    const mismatches = describeViolations(
      nearest.violations.filter((each) => !isOutdated(each)),
      { name, core: { owner, others } },
      {
        wrong: isCertain && !mayChangeCore ? undefined : "warning",
        lacking: mayChangeCore ? "info" : "warning",
      },
    );

    const nodes = shapes.map((shape) => shape.node);
    for (const { node: object, fields } of describedObjects(node, nodes)) {
      found.described.add(object);
      for (const { key } of object === message?.node ? [] : ownMembersOf(object)) {
        const isKnown =
          fields.has(key.name) || spec.documentedWords.has(key.name) || isOwnMember(key.name);
        const meant = isKnown ? undefined : findMeant(object, key.name, fields.keys());
        if (!meant) continue;
        mismatches.push({
          at: key.start,
          cause: `${key.name} ${meant}`,
          message: exampleMessages.misspelledCore(key.name, { meant }),
          severity: "warning",
        });
      }
    }
    for (const mismatch of mismatches) found.mismatches.push(mismatch);
  }
  return found;
}

/** A proposal may add a kind of content, a status or a mode. It then names it in code or in quotes. */
function readOwnValues({ document, proseText }: Spec): Set<string> {
  const spans = document.prose.flatMap(codeIn);
  const types = document.fences.filter(({ text }) => /\b(?:interface|type) \w/.test(text));
  const quoted = [proseText, ...types.map(({ text }) => text)]
    .join("\n")
    .match(/(?<=["'“])[\w./-]{1,200}(?=["'”])/g);
  return new Set([...spans.flatMap((code) => code.match(/[\w./-]+/g) ?? []), ...(quoted ?? [])]);
}

/** `jsonrpc-shape` and `settings-not-object` report these, also in an extension's own messages. */
function hasOwnRule({ node, keyword }: ExampleViolation): boolean {
  const [name, ...above] = [node.key?.name, ...namesAbove(node)];
  if (name === "extensions" || above[0] === "extensions") return true;
  const isBody = above.length === 0 && name === "params";
  return keyword === "type" && (isBody || (name === "_meta" && above.length === 1));
}

/** Whether a schema of the document's gives the core type of that name this member anew. */
function isRedeclared(
  { schema, lacks }: ExampleViolation,
  schemas: readonly ExtensionSchema[],
): boolean {
  const [, , name = "", , member = lacks] = schema.pointer.split("/");
  return schemas.some(({ graph }) => {
    const own = graph.definitions.get(name);
    return own && member !== undefined && propertyAt([own], member).length > 0;
  });
}
