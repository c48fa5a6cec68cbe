import { ifReadable } from "../../../base/errors.js";
import { groupBy } from "../../../base/group-by.js";
import { locateIn } from "../../../base/positions.js";
import { findExampleSettings } from "../../../extension/example-settings.js";
import type { Extension } from "../../../extension/extension.js";
import { featuresOf, listNamedFeatures } from "../../../extension/features.js";
import type { Requirement } from "../../../extension/requirements/requirements.js";
import { newestFirst, SUPPORTED_REVISIONS } from "../../../mcp/revisions/index.js";
import type { Revision } from "../../../mcp/revisions/revision.js";
import type { Manifest } from "../../../project/manifest.js";
import { showFeature } from "../../feature-examples.js";
import { revisionValues } from "../../templates/revisions.js";
import {
  DocumentTemplates,
  locateWritten,
  type TemplateRow,
  type WrittenRequirement,
} from "../document-templates.js";
import { sectionOf } from "../spec/feature-section.js";

/** The rows of the requirements that this command has written, by their place in the spec. */
export function rowsOfWritten(
  { spec }: Extension,
  requirements: readonly Requirement[],
  written: readonly WrittenRequirement[],
): Map<Requirement, TemplateRow> {
  const text = spec?.document.text ?? "";
  const locate = locateIn(text);
  const keyOf = ({ line, column }: { line: number; column: number }) => `${line}:${column}`;
  const rows = new Map(
    locateWritten(text, written).map(({ row, offset }) => [keyOf(locate(offset)), row]),
  );
  return new Map(
    requirements.flatMap((each) => {
      const row = each.file === spec?.name && rows.get(keyOf(each));
      return row ? [[each, row] as const] : [];
    }),
  );
}

/**
 * The rows of the sentences that an earlier command has written, as in a project that gets its
 * checks file late. Only their words tell which they are.
 */
export function rowsOfTemplateSentences(
  manifest: Manifest,
  extension: Extension,
  requirements: readonly Requirement[],
): Map<Requirement, TemplateRow> {
  const rows = [...projectRows(manifest, extension), ...featureRows(extension)];
  const byText = groupBy(rows, ({ text }) => text);
  const byFormerText = groupBy(rows, ({ formerText }) => formerText);
  const known = new Map<Requirement, TemplateRow>();
  for (const [text, twins] of groupBy(requirements, (each) => each.text)) {
    const own = byText.get(text) ?? byFormerText.get(text) ?? [];
    // Several features can have the same sentence, in the schema's order.
    for (const [index, requirement] of twins.entries()) {
      const row = own.at(own.length === twins.length ? index : -1);
      if (row) known.set(requirement, row);
    }
  }
  return known;
}

function projectRows(manifest: Manifest, extension: Extension): TemplateRow[] {
  const { identifier, addons } = manifest;
  const [clientSettings = {}] = ifReadable(() => findExampleSettings(extension, "client"));
  const hasExample = hasWorkedExample(extension);
  const ofAddons = addons.length > 0 ? [...addons, "addons-0.1.0"] : [];
  return new DocumentTemplates(["base", ...(hasExample ? ["basic"] : []), ...ofAddons], {
    identifier,
    clientSettings,
    revisions: revisionValues(withBothEras(extension.supportedRevisions)),
    revision: clientSettings.revision ?? "",
  }).listRows();
}

/** A spec may have kept its sentences about a way to negotiate that it no longer claims. */
function withBothEras(claimed: readonly Revision[]): Revision[] {
  const others = SUPPORTED_REVISIONS.filter(
    ({ hasHandshake }) => !claimed.some((each) => each.hasHandshake === hasHandshake),
  );
  return [...claimed, ...others].sort(newestFirst);
}

/** Whether the schema has what the worked example's steps send, whatever template it came from. */
function hasWorkedExample({ schema, identifier }: Extension): boolean {
  if (!schema?.messages.has(`${identifier}/status`)) return false;
  return featuresOf(schema, "setting").some(({ name }) => name === "warnBelow");
}

function featureRows(extension: Extension): TemplateRow[] {
  return ifReadable(() => listNamedFeatures(extension.validSchema))
    .flat()
    .flatMap((feature) =>
      ifReadable(() => sectionOf(extension, showFeature(extension, feature)).render(2)),
    )
    .flatMap(({ written }) => written.map(({ row }) => row));
}
