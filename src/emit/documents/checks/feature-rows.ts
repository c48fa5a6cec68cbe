import { ifReadable } from "../../../base/errors.js";
import type { Extension } from "../../../extension/extension.js";
import {
  carrierOf,
  describeFeature,
  listFeatures,
  type MetaFeature,
  snippetNameOf,
} from "../../feature.js";
import { slugOf } from "./ids.js";
import { renderRows, type TemplateRow } from "./template-rows.js";

/** The rows for the sentences that `add` writes, for each feature of the schema. */
export function featureRows(extension: Extension): TemplateRow[] {
  const refs = extension.schema ? ifReadable(() => listFeatures(extension.validSchema)).flat() : [];
  return refs
    .flatMap((ref) => ifReadable(() => describeFeature(extension, ref)))
    .flatMap((feature) =>
      renderRows(snippetNameOf(feature), {
        ...feature,
        identifier: extension.identifier,
        ...(snippetNameOf(feature) === "request-meta" && carrierFor(feature as MetaFeature)),
        slug: slugOf(feature.key) || feature.kind,
      }),
    );
}

function carrierFor(feature: MetaFeature) {
  return { carrier: carrierOf(feature), carriedByTool: feature.methods.includes("tools/call") };
}
