import type { JsonObject } from "../../../base/json.js";
import type { MessagePart } from "../../../extension/core-places.js";
import { findExampleSettings } from "../../../extension/example-settings.js";
import type { Extension } from "../../../extension/extension.js";
import { byKind, type KindTable } from "../../../extension/features.js";
import { otherPeer } from "../../../mcp/peers.js";
import { NEWEST_REVISION } from "../../../mcp/revisions/index.js";
import { envelopeOf, type Revision, resultMembersOf } from "../../../mcp/revisions/revision.js";
import { codeSpan } from "../../../report/markdown-text.js";
import {
  lastRevisionWith,
  type ShownAttachment,
  type ShownFeature,
  type ShownFeatures,
} from "../../feature-examples.js";
import { shownRevisionOf } from "../../templates/revisions.js";
import { slugOf } from "../checks/ids.js";
import { DocumentTemplates, type WrittenRequirement } from "../document-templates.js";
import { clientNotificationValues, serverRequestValues } from "./message-values.js";
import { declaringMessage } from "./setting-example.js";

interface RenderedSection {
  /** `generate` fills its tables. */
  text: string;
  /** A paragraph for the rules on peers without the extension, if the feature is an exception. */
  exception?: string;
  written: WrittenRequirement[];
}

/** What templates/documents/features/<kind>.md needs beside the feature: mostly, its examples. */
interface SectionValues {
  /** Where a spec has the kind's other sections. */
  chapter: "Settings" | "Messages" | "Errors";
  /** In place of the kind's own. */
  template?: string;
  [name: string]: unknown;
}

const SECTION_VALUES: KindTable<SectionValues, [Extension], ShownFeatures> = {
  setting: ({ sender, settings }, extension) => {
    const shown = shownRevisionOf(extension);
    const capabilities = { extensions: { [extension.identifier]: settings } };
    return { chapter: "Settings", message: withId(declaringMessage(sender, capabilities, shown)) };
  },
  method: (feature, extension) => {
    const { id, sender, carrier, example, result } = feature;
    const { method } = carrier;
    const chapter = "Messages";
    if (sender === "server") return { chapter, ...serverRequestValues(feature, extension) };
    const _meta = envelopeIn(extension);
    const params = Object.keys(_meta).length > 0 ? { ...example, _meta } : example;
    return {
      chapter,
      message: withId({ id, method, params }),
      response: withId({
        id,
        result: { ...resultMembersOf(shownRevisionOf(extension), method), ...result },
      }),
    };
  },
  notification: (feature, extension) => ({
    chapter: "Messages",
    ...(feature.sender === "client"
      ? clientNotificationValues(feature, extension, envelopeIn(extension))
      : { message: { jsonrpc: "2.0", method: feature.carrier.method, params: feature.example } }),
  }),
  meta: metaValuesOf,
  member: metaValuesOf,
  error: ({ carrier: { code, message }, example }) => ({
    chapter: "Errors",
    message: withId({ error: { code, message, data: example } }),
  }),
};

/** Its chapter decides the level of its heading, so it is rendered once that is found. */
export function sectionOf(extension: Extension, feature: ShownFeature) {
  const values = byKind(SECTION_VALUES, feature, extension);
  return {
    chapter: values.chapter,
    render: (headingLevel: number) => renderSection(feature, values, headingLevel),
  };
}

function renderSection(
  feature: ShownFeature,
  values: SectionValues,
  headingLevel: number,
): RenderedSection {
  const { kind, name, sender } = feature;
  const file = kind === "member" ? "meta" : kind;
  const templates = new DocumentTemplates(["features"], {
    ...feature,
    ...values,
    receiver: otherPeer(sender),
    isToClient: sender === "server",
    heading: "#".repeat(Math.min(headingLevel, 6)),
    slug: slugOf(name) || kind,
  });
  return {
    text: templates.render(`${values.template ?? file}.md`),
    exception: feature.servesUndeclared ? templates.render(`${file}-undeclared.md`) : undefined,
    written: templates.written,
  };
}

/** The messages that show an entry in each part, in a revision that has its core method. */
const META_EXAMPLES: Record<
  MessagePart,
  (entry: ShownAttachment, extension: Extension, revision: Revision) => JsonObject
> = {
  request: (entry, extension, revision) => {
    const { method } = entry.core;
    if (entry.sender === "client") {
      const _meta = { ...envelopeIn(extension, revision), ...metaOf(entry) };
      return { message: withId({ method, params: paramsOf(entry, _meta) }) };
    }
    const question = { method, params: paramsOf(entry, metaOf(entry)) };
    if (revision.hasServerRequests) return { message: withId(question) };
    return {
      message: withId({ result: { resultType: "input_required", inputRequests: { question } } }),
    };
  },
  result: (entry, extension, revision) => {
    const { method, result } = entry.core;
    const { resultType } = resultMembersOf(revision, method);
    return {
      message: withId({ method, params: paramsOf(entry, envelopeIn(extension, revision)) }),
      response: withId({
        result: { ...(resultType && { resultType }), ...result, _meta: metaOf(entry) },
      }),
    };
  },
  notification: (entry) => ({
    message: { jsonrpc: "2.0", method: entry.core.method, params: paramsOf(entry, metaOf(entry)) },
  }),
};

/** It follows from the sender and the part, so a new place on a message needs nothing here. */
function metaValuesOf(entry: ShownAttachment, extension: Extension): SectionValues {
  const { sender, carrier, core, ignoreInvalid } = entry;
  const { part, methods } = carrier;
  const shown = shownRevisionOf(extension);
  const revision = shown.methods.has(core.method) ? shown : core.revision;
  const list = new Intl.ListFormat("en", { type: "disjunction" }).format(
    methods.map((method) => {
      const last = lastRevisionWith(method, extension.supportedRevisions);
      const isCurrent = last === NEWEST_REVISION || shown.methods.has(method);
      return codeSpan(method) + (isCurrent ? "" : ` (up to ${last.date})`);
    }),
  );
  const isClientRequest = sender === "client" && part === "request";
  return {
    chapter: "Messages",
    carriers: isClientRequest || part === "result" ? `a ${list} ${part}` : `its ${list} ${part}s`,
    onInvalid: isClientRequest && !ignoreInvalid ? "refuse-invalid-meta" : "ignore-invalid-meta",
    verb: part === "result" ? "use" : "handle",
    carriedByTool: methods.includes("tools/call"),
    earlierRevision: revision !== shown && revision.date,
    ...META_EXAMPLES[part === "object" ? "result" : part](entry, extension, revision),
  };
}

function metaOf({ key, example }: ShownAttachment): JsonObject {
  return { [key]: example };
}

function paramsOf({ core }: ShownAttachment, _meta: JsonObject): JsonObject {
  return { ...core.params, ...(Object.keys(_meta).length > 0 && { _meta }) };
}

/** What the request of a client with the extension has in `_meta`. */
function envelopeIn(extension: Extension, revision = shownRevisionOf(extension)): JsonObject {
  const settings = findExampleSettings(extension, "client");
  return envelopeOf(revision, { extensions: { [extension.identifier]: settings } });
}

function withId(members: JsonObject): JsonObject {
  return { jsonrpc: "2.0", id: 1, ...members };
}
