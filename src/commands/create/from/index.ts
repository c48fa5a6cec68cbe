import type { Edits } from "../../../base/edits.js";
import { showFeature } from "../../../emit/feature-examples.js";
import { Extension } from "../../../extension/extension.js";
import type { FeatureKind } from "../../../extension/feature-kinds.js";
import { featuresOf, featuresSentBy, listNamedFeatures } from "../../../extension/features.js";
import { type ExtensionSchema, readSchema } from "../../../extension/schema.js";
import type { SpecFile } from "../../../extension/spec.js";
import type { Peer } from "../../../mcp/peers.js";
import { datesOf } from "../../../mcp/revisions/index.js";
import { checksPath, schemaPath, specPath } from "../../../project/layout.js";
import { type Project, sepPaths } from "../../../project/project.js";
import { readDraft } from "../../../project/read-extension.js";
import { planFeatures } from "../../add/add.js";
import type { SchemaFacts } from "../render.js";
import { readSchemaFacts } from "../schema-facts.js";
import { assemble } from "./assemble.js";
import { completeSettings } from "./complete-schema.js";
import { fitSep } from "./fit-sep.js";
import { listUnder, openIn } from "./schema-files.js";
import { describeFound, type Survey, type Unused } from "./survey.js";
import { findUnusedBlocks, findUnusedInSpec, findUnusedTypes } from "./unused.js";

export interface StartPlan {
  /** For the templates. */
  facts: SchemaFacts;
  unused: Unused[];
  /** The lines of a spec's other code blocks that gave nothing. */
  unusedBlocks: number[];
  /** Puts the author's files in place of the template's, implements them, and regenerates. */
  apply(project: Project, edits: Edits): Promise<void>;
}

/** `notes` gets what was taken and added. */
export function planStart(survey: Survey, notes: string[]): StartPlan {
  const { start, identifier } = survey;
  const { source, spec, title } = start;
  if (start.identifier && start.identifier !== identifier) {
    notes.push(
      `${source.name} has the identifier ${start.identifier}. Change it to ${identifier}.`,
    );
  }
  const { files, taken, leftOut } = assemble(survey);
  const added = [...survey.added, ...completeSettings(files, spec !== undefined)];
  const schema = readSchema(openIn(files));
  notes.push(
    ...survey.notes,
    ...listUnder(
      `Added to ${schemaPath()}:`,
      added.flatMap(({ name, reason }) =>
        schema.graph.definitions.has(name) ? `${name}: ${reason}` : [],
      ),
    ),
    ...listUnder(
      spec
        ? "Took these. Check what came from an example, which shows no rule:"
        : "Who sends what:",
      taken.map(describeFound),
    ),
  );
  const unused = [
    ...survey.unused,
    ...leftOut,
    ...findUnusedTypes(schema, survey),
    ...(spec ? findUnusedInSpec(spec, schema, survey) : []),
  ].sort((a, b) => a.line - b.line);

  const extension = new Extension(
    { schema: openIn(files), spec: spec && [source] },
    { identifier },
  );
  const facts: SchemaFacts = { ...readSchemaFacts(extension), ...(title && { title }) };
  if (facts.hasClosedSettings) {
    notes.push("The settings are closed, so a peer that declares an unknown one counts as absent.");
  }

  return {
    facts,
    unused,
    unusedBlocks: spec ? findUnusedBlocks(spec, survey, unused) : [],
    async apply(project, edits) {
      for (const [path, text] of files) edits.write(path, text);
      if (spec) placeSpec(project, edits, spec);
      const draft = readDraft(project, edits);
      const features = listNamedFeatures(draft.validSchema).map((each) => showFeature(draft, each));
      const plan = await planFeatures(project, features, edits, { keepsSpec: spec !== undefined });
      // Regenerating has written the spec as text, which has no byte-order mark.
      if (spec) edits.write(specPath(project.manifest), start.bytes);
      notes.push(...plan.notes);
      if (project.manifest.languages.length === 0) return;
      notes.push(...describeLimits(spec), ...summarize(schema, identifier, features.length));
    },
  };
}

function placeSpec(project: Project, edits: Edits, spec: SpecFile): void {
  const path = specPath(project.manifest);
  edits.remove(checksPath(project.manifest));
  edits.write(path, spec.document.text);
  for (const sep of sepPaths(project, edits)) {
    edits.update(sep, (text) => fitSep(text, spec.document, path));
  }
  if (spec.document.text.includes("\r")) {
    // Or git would change the line endings at the first commit.
    edits.update(".gitattributes", (text) => `${text}specification/** -text\n`);
  }
}

function describeLimits(spec: SpecFile | undefined): string[] {
  const notes: string[] = [];
  if (spec?.claims.length) {
    const dates = datesOf(spec.claims).join(", ");
    notes.push(
      `The handlers offer the extension in the protocol versions that the spec claims: ${dates}.`,
    );
  }
  for (const { id } of spec?.required ?? []) {
    notes.push(`The spec requires ${id}. The demo and the tests fail until their peers have it.`);
  }
  return notes;
}

function summarize(schema: ExtensionSchema, identifier: string, featureCount: number): string[] {
  if (featureCount === 0) {
    return ["Found no setting, message, _meta entry or error, so the handlers only negotiate."];
  }
  const methods = (sender: Peer) =>
    featuresSentBy(schema, "method", sender).map(({ carrier }) => carrier.method);
  const rows: Record<FeatureKind, [label: string, names: string[]]> = {
    method: ["Requests, from client to server", methods("client")],
    notification: [
      "Notifications",
      featuresOf(schema, "notification").map(
        ({ carrier, sender }) => `${carrier.method} (${sender})`,
      ),
    ],
    meta: [
      "_meta entries",
      featuresOf(schema, "meta").map(
        ({ carrier }) => `${carrier.key ?? identifier} (${carrier.part})`,
      ),
    ],
    member: [
      "Members",
      featuresOf(schema, "member").map(({ carrier }) => `${carrier.key} (${carrier.part})`),
    ],
    error: ["Errors", featuresOf(schema, "error").map(({ carrier }) => String(carrier.code))],
    setting: [
      "Settings",
      featuresOf(schema, "setting").map(({ name, sender }) => `${name} (${sender})`),
    ],
  };
  return [
    "Wrote code and a test for each of these. Handlers give example values until you replace them.",
    ...Object.values(rows).flatMap(([label, names]) =>
      names.length > 0 ? `  ${label}: ${names.join(", ")}` : [],
    ),
    ...listUnder("Wrote only types for these requests of the server:", methods("server")),
  ];
}
