import type { Extension } from "../../../extension/extension.js";
import { byKind, type KindTable } from "../../../extension/features.js";
import { otherPeer } from "../../../mcp/peers.js";
import { resultMembersOf } from "../../../mcp/revisions/revision.js";
import type { ShownFeature, ShownFeatures } from "../../feature-examples.js";
import { shownRevisionOf } from "../../templates/revisions.js";
import { slugOf } from "../checks/ids.js";
import { DocumentTemplates, type WrittenRequirement } from "../document-templates.js";
import { attachmentValues } from "./attachment-values.js";
import { envelopeIn, withId } from "./example-messages.js";
import { clientNotificationValues, serverRequestValues } from "./message-values.js";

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
  setting: () => ({ chapter: "Settings" }),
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
  meta: attachmentValues,
  member: attachmentValues,
  error: ({ carrier: { code, message }, example }) => ({
    chapter: "Errors",
    message: withId({ error: { code, message, data: example } }),
  }),
};

/** Its chapter decides the level of its heading, so it is rendered once that is found. */
export function sectionOf(extension: Extension, feature: ShownFeature) {
  const values = {
    ...byKind(SECTION_VALUES, feature, extension),
    isPublished: extension.isPublished,
  };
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
  const templates = new DocumentTemplates(["features"], {
    ...feature,
    ...values,
    receiver: otherPeer(sender),
    isToClient: sender === "server",
    heading: "#".repeat(Math.min(headingLevel, 6)),
    slug: slugOf(name) || kind,
  });
  return {
    text: templates.render(`${values.template ?? kind}.md`),
    exception: feature.servesUndeclared
      ? templates.render(`${values.template ?? kind}-undeclared.md`)
      : undefined,
    written: templates.written,
  };
}
