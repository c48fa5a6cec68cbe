import type { JsonObject } from "../../../base/json.js";
import { positionOf } from "../../../extension/declarations.js";
import type { Extension } from "../../../extension/extension.js";
import type { CoreCarrier } from "../../../extension/features.js";
import { CORE_OBJECTS, type CoreObject, pathTo } from "../../../mcp/core-objects.js";
import { NEWEST_REVISION, revisionSince } from "../../../mcp/revisions/index.js";
import { type Revision, resultMembersOf } from "../../../mcp/revisions/revision.js";
import { codeSpan } from "../../../report/markdown-text.js";
import { lastRevisionWith, type ShownAttachment } from "../../feature-examples.js";
import { shownRevisionOf } from "../../templates/revisions.js";
import { envelopeIn, withId } from "./example-messages.js";

/** The messages that show the value in each part, in a revision that has its core method. */
const EXAMPLES: Record<
  CoreCarrier["part"],
  (attachment: ShownAttachment, envelope: JsonObject, revision: Revision) => JsonObject
> = {
  request: (attachment, envelope, revision) => {
    const { method, params } = attachment.core;
    if (attachment.sender === "client") {
      return { message: withId({ method, params: attach(attachment, params, envelope) }) };
    }
    const question = { method, params: attach(attachment, params) };
    if (revision.hasServerRequests) return { message: withId(question) };
    return {
      message: withId({ result: { resultType: "input_required", inputRequests: { question } } }),
    };
  },
  result: (attachment, ...rest) =>
    exchangeOf(attachment, attach(attachment, attachment.core.result ?? {}), ...rest),
  object: (attachment, ...rest) => {
    const { method, result } = attachment.core;
    const object = attachment.core.object as CoreObject;
    const [list = ""] = pathTo(object, method) ?? [];
    const shown = attach(attachment, CORE_OBJECTS[object].example);
    return exchangeOf(attachment, { ...result, [list]: [shown] }, ...rest);
  },
  notification: (attachment) => {
    const { method, params } = attachment.core;
    return { message: { jsonrpc: "2.0", method, params: attach(attachment, params) } };
  },
};

/** What the section on a `_meta` entry or a member needs. It follows from the sender and the part. */
export function attachmentValues(attachment: ShownAttachment, extension: Extension) {
  const { kind, sender, carrier, core, ignoreInvalid } = attachment;
  const { part } = carrier;
  const shown = shownRevisionOf(extension);
  const revision = shown.methods.has(core.method) ? shown : core.revision;
  const isRefused = sender === "client" && !ignoreInvalid;
  const lacksMeta =
    kind === "meta" &&
    part === "object" &&
    extension.revisions.some((each) => !each.objectsHaveMeta);
  return {
    chapter: "Messages" as const,
    template: "attachment",
    isMember: kind === "member",
    carriers: describeCarriers(attachment, extension),
    /** What a peer finds it on. */
    holder: carrier.objects ? listOf(carrier.objects.map((each) => codeSpan(each))) : part,
    onInvalid: isRefused ? "refuse-invalid-value" : "ignore-invalid-value",
    verb: part === "result" || part === "object" ? "use" : "handle",
    earlierRevision: revision !== shown && revision.date,
    metaSince: lacksMeta && revisionSince((each) => each.objectsHaveMeta).date,
    ...EXAMPLES[part](attachment, envelopeIn(extension, revision), revision),
  };
}

/** Completes "in the `_meta` of". */
function describeCarriers(
  { kind, sender, carrier, isRequired }: ShownAttachment,
  extension: Extension,
): string {
  const shown = shownRevisionOf(extension);
  const { part, methods, objects } = carrier;
  const list = listOf(
    methods.map((method) => {
      const last = lastRevisionWith(method, extension.supportedRevisions);
      const isCurrent = last === NEWEST_REVISION || shown.methods.has(method);
      return codeSpan(method) + (isCurrent ? "" : ` (up to ${last.date})`);
    }),
  );
  const article = isRequired ? "each" : "any";
  if (objects)
    return `${article} ${listOf(objects.map((each) => codeSpan(each)))} in the result of ${list}`;
  if (sender === "server" && part !== "result")
    return `${isRequired ? "each of " : ""}its ${list} ${part}s`;
  return `${kind === "member" && part === "request" ? "the params of " : ""}${article} ${list} ${part}`;
}

function listOf(names: string[]): string {
  return new Intl.ListFormat("en", { type: "disjunction" }).format(names);
}

function exchangeOf(
  { core: { method, params } }: ShownAttachment,
  result: JsonObject,
  envelope: JsonObject,
  revision: Revision,
): JsonObject {
  const { resultType } = resultMembersOf(revision, method);
  return {
    message: withId({ method, params: withMeta(params, envelope) }),
    response: withId({ result: { ...(resultType && { resultType }), ...result } }),
  };
}

function attach(
  { kind, key, example }: ShownAttachment,
  holder: JsonObject,
  meta: JsonObject = {},
): JsonObject {
  const { parent, name } = positionOf(kind, key);
  const value = { [name]: example };
  return kind === "meta"
    ? withMeta(holder, { ...meta, ...value })
    : withMeta({ ...holder, ...(parent ? { [parent]: value } : value) }, meta);
}

function withMeta(holder: JsonObject, _meta: JsonObject): JsonObject {
  return Object.keys(_meta).length > 0 ? { ...holder, _meta } : holder;
}
