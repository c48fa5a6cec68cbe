import type { JsonValue } from "../../../base/json.js";
import { applyTextEdits } from "../../../base/text-edits.js";
import { findShownPlaces } from "../../../extension/document/holders.js";
import type { Extension } from "../../../extension/extension.js";
import type { Attachment } from "../../../extension/features.js";
import { SpecFile } from "../../../extension/spec.js";
import { spanAround } from "../../../markdown/offset-map.js";
import { showFeature } from "../../feature-examples.js";
import { appendMember } from "./example-edit.js";
import { findMigrations } from "./migration.js";

/** The Markdown, with a value of each required attachment in the examples that `lint` would miss it in. */
export function withRequiredValues(
  markdown: string,
  extension: Extension,
  attachments: readonly Attachment[] = extension.validSchema.attachments,
): string {
  return attachments
    .filter(({ isRequired }) => isRequired)
    .reduce((text, attachment) => withValueOf(attachment, text, extension), markdown);
}

function withValueOf(attachment: Attachment, text: string, extension: Extension): string {
  const file = new SpecFile({ name: "", text });
  const migrations = findMigrations(file.document);
  const { example } = showFeature(extension, attachment);
  const changes = findShownPlaces(file, [attachment], extension.identifier)
    .filter(({ isLacking, node }) => isLacking && !spanAround(migrations, node.start))
    .map(({ node, rest: [name = "", ...inner] }) => {
      const value = inner.reduceRight((held: JsonValue, key) => ({ [key]: held }), example);
      return appendMember(text, node, name, value);
    });
  return applyTextEdits(text, changes);
}
