import type { JsonObject, JsonValue } from "../../../base/json.js";
import type { Extension } from "../../../extension/extension.js";
import { type ExtensionSchema, messageNamed } from "../../../extension/schema.js";
import { insertBlock } from "../../../markdown/edit/insert.js";
import type { Outline } from "../../../markdown/model.js";
import { parseOutline } from "../../../markdown/parse.js";
import { findParts, hasTitle } from "../../../markdown/parts.js";
import { CORE_REQUESTS } from "../../../mcp/core-requests.js";
import { CLIENT_CAPABILITIES_KEY, PROTOCOL_VERSION_KEY } from "../../../mcp/names.js";
import { NEWEST_REVISION } from "../../../mcp/revisions/index.js";
import { codeSpan } from "../../../report/markdown-text.js";
import { carrierOf, type Feature, serverMessageOf, snippetNameOf } from "../../feature.js";
import { renderSnippet } from "../../templates/snippets.js";

interface Insertion {
  /** The start of the line that the new section goes before. */
  offset: number;
  level: number;
}

/** The templates say this, and with the first error it stops being true. */
const NO_ERRORS = "The extension defines no error codes of its own. ";

/** The spec with a section on the feature. `generate` fills its tables. */
export function extendSpec(spec: string, extension: Extension, feature: Feature): string {
  const text = feature.kind === "error" ? spec.replace(NO_ERRORS, "") : spec;
  const { offset, level } = findPlace(parseOutline(text), extension.validSchema, feature);
  const section = renderSnippet(`${snippetNameOf(feature)}.md`, {
    ...feature,
    identifier: extension.identifier,
    heading: "#".repeat(Math.min(level, 6)),
    ...examplesOf(feature, extension.identifier),
  });
  if (!feature.servesUndeclared) return insertBlock(text, offset, section);

  // The exception goes beside the rules that it is an exception to.
  const exception = renderSnippet("undeclared.md", feature);
  const extended = insertBlock(text, offset, section);
  const fallback = findParts(parseOutline(extended)).find(
    ({ level, title }) => level > 1 && /^[\d. ]*fallback\b/i.test(title),
  );
  return fallback
    ? insertBlock(extended, fallback.end, exception)
    : insertBlock(text, offset, `${section}\n${exception}`);
}

/** The JSON-RPC messages that the section shows. */
function examplesOf(feature: Feature, identifier: string): Record<string, JsonValue> {
  const envelope = {
    [PROTOCOL_VERSION_KEY]: NEWEST_REVISION.date,
    [CLIENT_CAPABILITIES_KEY]: { extensions: { [identifier]: feature.settings } },
  };
  const withId = (members: JsonObject) => ({ jsonrpc: "2.0", id: 1, ...members });
  if (feature.kind === "setting") {
    return { request: withId({ method: "server/discover", params: { _meta: envelope } }) };
  }
  if (feature.kind === "error") {
    const { code, message, data } = feature;
    return { response: withId({ error: { code, message, data } }) };
  }
  if (feature.kind !== "meta") {
    const { id, method, params, result } = feature;
    return {
      notification: { jsonrpc: "2.0", method, params },
      request: withId({ id, method, params: { ...params, _meta: envelope } }),
      response: withId({ id, result: { resultType: "complete", ...result } }),
    };
  }
  const entry = { [feature.wireKey]: feature.value };
  const carriers = new Intl.ListFormat("en", { type: "disjunction" }).format(
    feature.methods.map(
      (name) => codeSpan(name) + (CORE_REQUESTS.get(name)?.isLegacy ? " (up to 2025-11-25)" : ""),
    ),
  );
  if (feature.place === "message") {
    const { method, params, result } = serverMessageOf(feature);
    const sent = { method, params: { ...params, _meta: entry } };
    const asking = withId({
      result: { resultType: "input_required", inputRequests: { question: sent } },
    });
    return { carriers, message: result ? asking : { jsonrpc: "2.0", ...sent } };
  }
  const { method, params, result, isLegacy = false } = carrierOf(feature);
  const _meta = { ...(!isLegacy && envelope), ...(feature.direction === "request" && entry) };
  return {
    isLegacy,
    carriers,
    request: withId({
      method,
      params: { ...params, ...(Object.keys(_meta).length > 0 && { _meta }) },
    }),
    response: withId({
      result: { ...(!isLegacy && { resultType: "complete" }), ...result, _meta: entry },
    }),
  };
}

/** Below the table of its side's settings, or beside the other errors or messages. */
function findPlace(outline: Outline, schema: ExtensionSchema, feature: Feature): Insertion {
  const isSetting = feature.kind === "setting";
  const parts = findParts(outline).filter(({ level }) => level > 1);
  const chapters = parts.filter(({ level }) => level === 2);
  const titled = (name: string) => chapters.find(({ title }) => hasTitle(title, name));
  const chapter = isSetting
    ? titled("Settings")
    : ((feature.kind === "error" ? titled("Errors") : undefined) ?? titled("Messages"));
  if (chapter && !isSetting) return { offset: chapter.end, level: 3 };

  const table = outline.regions.findLast(({ argument }) =>
    isSetting ? argument === feature.definition : messageNamed(schema, argument),
  );
  const part = table && parts.findLast(({ start }) => start < table.start);
  if (part) return { offset: part.end, level: part.level + (isSetting ? 1 : 0) };
  if (chapter) return { offset: chapter.end, level: 3 };

  const closing = chapters.find(({ title }) => /error|fallback|versioning|security/i.test(title));
  return { offset: closing?.start ?? outline.text.length, level: 2 };
}
