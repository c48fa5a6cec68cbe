import type { Edits } from "../../base/edits.js";
import { applyTextEdits, type TextEdit } from "../../base/text-edits.js";
import type { Extension } from "../../extension/extension.js";
import type { SpecFile } from "../../extension/spec.js";
import { specPath } from "../../project/layout.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import type { WrittenRequirement } from "../documents/document-templates.js";
import { addSection } from "../documents/spec/add-section.js";
import type { ShownFeature } from "../feature-examples.js";
import { countNames, definitionsOf, namesOf, type SchemaChanges } from "./changes.js";
import { type ExampleOptions, followExamples } from "./examples.js";
import { Mentions, regionSpans } from "./mentions.js";
import { Sections } from "./sections.js";
import { rewordExample } from "./worked-example.js";

/** Rewrites the examples in the spec, and gives the edits that it has made to each file. */
export function followInExamples(
  edits: Edits,
  before: Extension,
  after: Extension,
  options: ExampleOptions,
): Map<SpecFile, TextEdit[]> {
  return new Map(
    before.specFiles.map((file) => {
      const made = followExamples(file, before.validSchema, after, options);
      if (made.length > 0) edits.write(file.name, applyTextEdits(file.document.text, made));
      return [file, made];
    }),
  );
}

/**
 * Rewrites and removes sections. What is the tool's shows in the text as it was, so this starts
 * from that, and repeats the edits of the examples.
 */
export function followInSections(
  edits: Edits,
  { before, altered, removed }: SchemaChanges,
  after: Extension,
  inExamples: Map<SpecFile, TextEdit[]>,
  force?: boolean,
): void {
  if (altered.length + removed.length === 0) return;
  for (const [{ name, document }, made] of inExamples) {
    const sections = new Sections(document);
    const own = [
      ...removed.flatMap((removal) => sections.remove(removal, force)),
      ...altered.flatMap((alteration) => sections.alter(alteration, before, after)),
    ];
    const { text } = document;
    const ending = text.slice(text.trimEnd().length);
    const edited = applyTextEdits(text, [...own, ...made]).trimEnd() + ending;
    edits.write(name, rewordExample(edited, removed));
  }
}

/**
 * Writes a section for each new feature that has none. With `trustsProse`, a paragraph that names
 * one counts as its description, and a note says so.
 */
export function describeAdded(
  project: Project,
  edits: Edits,
  added: readonly ShownFeature[],
  trustsProse: boolean,
): { written: WrittenRequirement[]; notes: string[] } {
  const notes: string[] = [];
  if (added.length === 0) return { written: [], notes };
  const extension = readDraft(project, edits);
  const counts = countNames(extension.validSchema);
  const files = extension.specFiles.map(({ name, document }) => ({
    name,
    sections: new Sections(document),
    mentions: trustsProse && new Mentions(document.text, regionSpans(document), document.literals),
  }));
  const lacking = added.filter((feature) => {
    const names = namesOf(feature, extension.identifier).filter((name) => counts.get(name) === 1);
    return !files.some(({ name, sections, mentions }) => {
      const hasTable = definitionsOf(feature).some((each) => sections.hasTableOf(each));
      if (hasTable || sections.of(feature, extension)) return true;
      const [line] = mentions ? mentions.linesOf(names) : [];
      if (line) notes.push(`\`${feature.name}\` got no section, as ${name}:${line} speaks of it.`);
      return line !== undefined;
    });
  });
  const spec = specPath(project.manifest);
  const { text, written } = addSection(edits.read(spec), extension, ...lacking);
  edits.write(spec, text);
  return { written, notes };
}
