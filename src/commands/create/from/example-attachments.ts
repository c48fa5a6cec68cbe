import { groupBy } from "../../../base/group-by.js";
import { memberNameProblem, shapesAt } from "../../../extension/core-members.js";
import { readCarrier } from "../../../extension/core-places.js";
import { isCoreWord } from "../../../extension/core-shapes.js";
import { findAttachedAt, metaKeyProblem, spellKey } from "../../../extension/declarations.js";
import { isBinding } from "../../../extension/document/binding.js";
import { findHolders, type Holder } from "../../../extension/document/holders.js";
import { type JsonMember, type JsonNode, memberAt } from "../../../extension/document/json-node.js";
import type { AttachmentKind, CoreCarrier } from "../../../extension/features.js";
import { readSchema } from "../../../extension/schema.js";
import type { SpecFile } from "../../../extension/spec.js";
import { CORE_REQUESTS, SERVER_MESSAGES } from "../../../mcp/core-requests.js";
import { splitIdentifier } from "../../../mcp/identifier.js";
import { APPS_EXTENSION } from "../../../mcp/methods.js";
import { OFFICIAL_KEYS, UNPREFIXED_META_KEYS } from "../../../mcp/names.js";
import { NEWEST_REVISION, SUPPORTED_REVISIONS } from "../../../mcp/revisions/index.js";
import type { AddRequest } from "../../add/addition.js";
import { freeName, stemFor } from "./complete-schema.js";
import { foundIn, realMembersOf, typeOfExamples } from "./examples.js";
import { isOwnMethod } from "./messages.js";
import { openIn } from "./schema-files.js";
import type { Found, Survey } from "./survey.js";

/** A value on a core message or object in an example. */
interface Attached {
  kind: AttachmentKind;
  key: string;
  value: JsonMember;
  part: CoreCarrier["part"];
  target: string;
  doubt?: string;
}

/** The `_meta` entries and members that examples show on core messages and objects. */
export function findAttachments(spec: SpecFile, survey: Survey): Found[] {
  const { identifier, start } = survey;
  const own = start.identifier ?? identifier;
  const schema = readSchema(openIn(survey.files));
  const doubtOwner = ownerDoubts(spec, survey);
  const placed = findHolders(spec, own)
    .filter(({ part, target }) => part === "object" || !isOwnMethod(target, survey))
    .flatMap((holder) => attachedTo(spec, holder));
  const attached = [...placed, ...inBareParams(spec, placed)]
    .filter(({ kind, key }) => kind === "member" || isOwnKey(key, own))
    .map((each) =>
      each.kind === "meta" ? { ...each, doubt: doubtOwner(each.key) ?? each.doubt } : each,
    )
    .map((each) => (each.kind === "meta" && each.key === own ? { ...each, key: identifier } : each))
    .filter((each) => findAttachedAt(schema, each.kind, carrierOf(each), identifier).length === 0);

  // An example that is in doubt adds nothing to one that is not.
  const idOf = ({ kind, key, part, target }: Attached) => JSON.stringify([kind, key, part, target]);
  const known = new Set(attached.filter(({ doubt }) => !doubt).map(idOf));
  const counted = attached.filter((each) => !each.doubt || !known.has(idOf(each)));
  const groups = groupBy(counted, ({ kind, key, part, target, doubt }) => {
    // The methods of one place share a definition. An object may have a value of its own.
    const carrier = part === "object" || doubt ? "" : readCarrier(kind, [target], part);
    return JSON.stringify([kind, key, part, typeof carrier === "string" ? target : carrier.place]);
  });
  const names = new Set<string>();
  return [...groups.values()].map((all) => {
    const [first] = all;
    const { kind, key, part } = first;
    const isTaken = (stem: string) => names.has(kind + part + stem);
    const stem = stemFor(key);
    const name = freeName(
      part === "object" && isTaken(stem) ? stem + first.target : stem,
      "",
      isTaken,
    );
    names.add(kind + part + name);
    const nodes = all.map(({ value }) => value);
    const request: AddRequest = {
      kind,
      name,
      wire: key,
      on: [...new Set(all.map(({ target }) => target))],
      in: part === "object" ? undefined : part,
      type: typeOfExamples(nodes),
    };
    return foundIn(spec, nodes, spellKey(kind, key), [request], first.doubt);
  });
}

/** Whether a `_meta` key could be the extension's, and not MCP's or an official extension's. */
export function isOwnKey(key: string, identifier: string): boolean {
  if (key === identifier || (key === "ui" && identifier === APPS_EXTENSION)) return true;
  const isOfficial = OFFICIAL_KEYS.has(key) || (UNPREFIXED_META_KEYS.has(key) && key !== "ui");
  return !isOfficial && !metaKeyProblem(key);
}

/** A key is the extension's if it has its prefix or, where none is stated, the spec's only one. */
function ownerDoubts(spec: SpecFile, { start, identifier }: Survey) {
  const prefixOf = (key: string) => splitIdentifier(key)?.prefix;
  const keys = spec.keyUses.filter(({ name, role }) => role === "meta" && !OFFICIAL_KEYS.has(name));
  const [only, other] = new Set(keys.flatMap(({ name }) => prefixOf(name) ?? []));
  const prefixes = [
    prefixOf(identifier),
    start.identifier ? prefixOf(start.identifier) : !other && only,
  ];
  return (key: string) =>
    prefixes.includes(prefixOf(key) ?? "") || (key === "ui" && start.identifier === APPS_EXTENSION)
      ? undefined
      : "the key lacks the extension's prefix, so it may be someone else's.";
}

function attachedTo(spec: SpecFile, holder: Holder): Attached[] {
  const { part, target } = holder;
  const isSent = part === "request" || part === "notification";
  const node = isSent ? memberAt(holder.node, "params") : holder.node;
  const list = (kind: AttachmentKind, parent: JsonNode | undefined, prefix = "") =>
    realMembersOf(parent).map(
      (value): Attached => ({ kind, key: prefix + value.key.name, value, part, target }),
    );
  const entries = list("meta", memberAt(node, "_meta"));
  // A task, or a request for input, has members of its own.
  const isStandIn =
    part === "result" &&
    (memberAt(node, "task") || (memberAt(node, "resultType")?.value ?? "complete") !== "complete");
  const hasShape = SUPPORTED_REVISIONS.some((each) => shapesAt(each, target, part).length > 0);
  if (isStandIn || !hasShape) return entries;
  const doubt = isCertain(spec, holder)
    ? undefined
    : "the example only looks like what would carry it.";
  const members = [
    ...list("member", node),
    ...list("member", memberAt(node, "annotations"), "annotations."),
  ]
    .filter((each) => each.key !== "_meta" && !memberNameProblem(each.key, carrierOf(each)))
    // The params of a server's request may be a union, whose members the core shapes do not list.
    .filter(({ key }) => !SERVER_MESSAGES.has(target) || !isCoreWord(key, NEWEST_REVISION))
    .map((each) => ({ ...each, doubt }));
  return [...entries, ...members];
}

/** Any object has members that the core protocol lacks, so one that only resembles its holder is not enough. */
function isCertain(spec: SpecFile, { node, part, target }: Holder): boolean {
  let root = node;
  while (root.parent) root = root.parent;
  const message = spec.messages.find((each) => each.node === root);
  // Sample code passes options beside a tool's members.
  if (target === "Tool") {
    return (
      message !== undefined ||
      spec.examples.some((each) => each.isJson && each.values.includes(root))
    );
  }
  if (part !== "result") return message?.method !== undefined;
  // Authors reuse ids, so the result has to look like the answer to its request too.
  const usual = Object.keys(CORE_REQUESTS.get(target)?.result ?? {});
  return (
    message?.method === target && (usual.length === 0 || usual.some((name) => memberAt(node, name)))
  );
}

/** Params with a `name` and `arguments`, but without their method. */
function inBareParams(spec: SpecFile, placed: Attached[]): Attached[] {
  const values = new Set(placed.map(({ value }) => value));
  return spec.keyUses.flatMap(({ name: key, role, member: value, example }) => {
    const params = value?.parent.parent;
    if (role !== "meta" || !value || values.has(value) || !example || !isBinding(example))
      return [];
    if (!memberAt(params, "arguments") || memberAt(params?.parent, "method")) return [];
    const doubt = "the example does not name its method.";
    return { kind: "meta", key, value, part: "request", target: "tools/call", doubt };
  });
}

function carrierOf({ key, part, target }: Attached): CoreCarrier {
  return part === "object"
    ? ({ key, part, place: "object", objects: [target], methods: [] } as CoreCarrier)
    : { key, part, place: part === "result" ? part : "request", methods: [target] };
}
