import type { Edits } from "../../base/edits.js";
import type { Extension } from "../../extension/extension.js";
import { type Feature, listNamedFeatures } from "../../extension/features.js";
import type { SpecFile } from "../../extension/spec.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { definitionsOf, keyOf, namesOf } from "./changes.js";
import { Mentions, regionSpans } from "./mentions.js";
import { Sections } from "./sections.js";
import { readState, recordOf, writeState } from "./state.js";

/**
 * Gives a project without a record its first. `add` has always written a section, so a feature of
 * which the spec has no trace was added by hand. This runs before the spec's tables are filled.
 */
export function startRecord(project: Project, edits: Edits): void {
  if (!project.manifest.hasRegions || readState(project, edits)) return;
  const draft = readDraft(project, edits);
  const tests = draft.specFiles.map((file) => traceTest(file, draft));
  const pending = listNamedFeatures(draft.validSchema)
    .filter((feature) => !tests.some((hasTrace) => hasTrace(feature)))
    .map(keyOf);
  writeState(project, edits, { ...recordOf(draft), pending });
}

function traceTest({ document }: SpecFile, draft: Extension): (feature: Feature) => boolean {
  const sections = new Sections(document);
  // The diagram and the table of errors list what the schema has, described or not.
  const inProse = new Mentions(document.text, regionSpans(document));
  const anywhere = new Mentions(document.text);
  return (feature) => {
    const names = namesOf(feature, draft.identifier);
    return (
      (feature.kind === "setting" ? anywhere : inProse).linesOf(names).length > 0 ||
      definitionsOf(feature).some((each) => sections.hasTableOf(each)) ||
      sections.of(feature, draft) !== undefined
    );
  };
}
