import type { JsonObject } from "../../../base/json.js";
import { findExampleSettings } from "../../../extension/example-settings.js";
import type { Extension } from "../../../extension/extension.js";
import { byKind, type KindTable } from "../../../extension/features.js";
import { otherPeer } from "../../../mcp/peers.js";
import { NEWEST_REVISION } from "../../../mcp/revisions/index.js";
import { envelopeOf, type Revision, resultMembersOf } from "../../../mcp/revisions/revision.js";
import { codeSpan } from "../../../report/markdown-text.js";
import { lastRevisionWith, type ShownFeature, type ShownFeatures } from "../../feature-examples.js";
import { shownRevisionOf } from "../../templates/revisions.js";
import { slugOf } from "../checks/ids.js";
import { DocumentTemplates, type WrittenRequirement } from "../document-templates.js";

export interface FeatureSection {
  /** `generate` fills its tables. */
  text: string;
  /** A paragraph for the rules on peers without the extension, if the feature is an exception. */
  exception?: string;
  written: WrittenRequirement[];
}

/** What templates/documents/features/<kind>.md needs beside the feature: mostly, its examples. */
const SECTION_VALUES: KindTable<object, [Extension], ShownFeatures> = {
  setting: ({ sender, settings }, extension) => {
    const shown = shownRevisionOf(extension);
    const capabilities = { extensions: { [extension.identifier]: settings } };
    const { capabilitiesMethod: method, date } = shown;
    const { resultType = "", ...caching } = resultMembersOf(shown, method);
    const messages = {
      client: { method, params: { _meta: envelopeOf(shown, capabilities) } },
      server: { result: { resultType, supportedVersions: [date], capabilities, ...caching } },
    };
    return { message: withId(messages[sender]) };
  },
  method: ({ id, carrier: { method }, example, result }, extension) => ({
    message: withId({ id, method, params: { ...example, _meta: envelopeIn(extension) } }),
    response: withId({
      id,
      result: { ...resultMembersOf(shownRevisionOf(extension), method), ...result },
    }),
  }),
  notification: ({ carrier: { method }, example }) => ({
    message: { jsonrpc: "2.0", method, params: example },
  }),
  meta: metaValuesOf,
  error: ({ carrier: { code, message }, example }) => ({
    message: withId({ error: { code, message, data: example } }),
  }),
};

export function renderSection(
  extension: Extension,
  feature: ShownFeature,
  headingLevel: number,
): FeatureSection {
  const { kind, name, sender } = feature;
  const templates = new DocumentTemplates(["features"], {
    ...feature,
    ...byKind(SECTION_VALUES, feature, extension),
    receiver: otherPeer(sender),
    isToClient: sender === "server",
    heading: "#".repeat(Math.min(headingLevel, 6)),
    slug: slugOf(name) || kind,
  });
  return {
    text: templates.render(`${kind}.md`),
    exception: feature.servesUndeclared ? templates.render(`${kind}-undeclared.md`) : undefined,
    written: templates.written,
  };
}

/** It follows from the sender and the part, so a new place needs nothing here. */
function metaValuesOf(entry: ShownFeatures["meta"], extension: Extension): object {
  const { sender, carrier, core } = entry;
  const shown = shownRevisionOf(extension);
  const revision = shown.methods.has(core.method) ? shown : core.revision;
  const { part, methods } = carrier;
  const opensExchange = sender === "server" && part !== "result";
  const list = new Intl.ListFormat("en", { type: "disjunction" }).format(
    methods.map((method) => {
      const last = lastRevisionWith(method);
      return (
        codeSpan(method) +
        (last === NEWEST_REVISION || shown.methods.has(method) ? "" : ` (up to ${last.date})`)
      );
    }),
  );
  const _meta = { [entry.key]: entry.example };
  return {
    carriers: opensExchange ? `its ${list} ${part}s` : `a ${list} ${part}`,
    onInvalid:
      sender === "client" && !entry.ignoreInvalid ? "refuse-invalid-meta" : "ignore-invalid-meta",
    verb: part === "result" ? "use" : "handle",
    carriedByTool: methods.includes("tools/call"),
    earlierRevision: revision !== shown && revision.date,
    ...(opensExchange
      ? showServerMessage(entry, _meta)
      : showCoreRequest(entry, _meta, extension, revision)),
  };
}

function showServerMessage({ core }: ShownFeatures["meta"], _meta: JsonObject): JsonObject {
  const sent = { method: core.method, params: { ...core.params, _meta } };
  const asking = { result: { resultType: "input_required", inputRequests: { question: sent } } };
  return { message: core.result ? withId(asking) : { jsonrpc: "2.0", ...sent } };
}

function showCoreRequest(
  { carrier, core: { method, params, result } }: ShownFeatures["meta"],
  entry: JsonObject,
  extension: Extension,
  revision: Revision,
): JsonObject {
  const isInResult = carrier.part === "result";
  const _meta = { ...envelopeIn(extension, revision), ...(!isInResult && entry) };
  const { resultType } = resultMembersOf(revision, method);
  const answer = { ...(resultType && { resultType }), ...result, _meta: entry };
  return {
    message: withId({
      method,
      params: { ...params, ...(Object.keys(_meta).length > 0 && { _meta }) },
    }),
    ...(isInResult && { response: withId({ result: answer }) }),
  };
}

/** What the request of a client with the extension has in `_meta`. */
function envelopeIn(extension: Extension, revision = shownRevisionOf(extension)): JsonObject {
  const settings = findExampleSettings(extension, "client");
  return envelopeOf(revision, { extensions: { [extension.identifier]: settings } });
}

function withId(members: JsonObject): JsonObject {
  return { jsonrpc: "2.0", id: 1, ...members };
}
