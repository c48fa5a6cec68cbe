import type { Edits } from "../../../base/edits.js";
import { InputError } from "../../../base/errors.js";
import type { JsonObject } from "../../../base/json.js";
import { listFeatures } from "../../../emit/feature.js";
import { printValue } from "../../../emit/typescript/types/print-value.js";
import { findExampleSettings } from "../../../extension/example-settings.js";
import { Extension } from "../../../extension/extension.js";
import { featuresOf } from "../../../extension/features.js";
import {
  type ExtensionSchema,
  ownMessagesOf,
  settingsNameOf,
  settingsOf,
} from "../../../extension/schema.js";
import type { SpecFile } from "../../../extension/spec.js";
import { PEERS, type Peer } from "../../../mcp/peers.js";
import { type Project, sepPaths, specPath } from "../../../project/project.js";
import { Examples } from "../../../schema/example.js";
import { planFeatures } from "../../add/add.js";
import { type Answers, identifierOf } from "../answers.js";
import type { SchemaFacts } from "../render.js";
import { completeSchema } from "./complete-schema.js";
import { draftSchema } from "./draft-schema.js";
import { fitSep } from "./fit-sep.js";
import { refuseUnservable } from "./refuse-messages.js";
import { importSchema, openIn } from "./schema-files.js";
import { describeAssumed, readSenders, refuseReversed } from "./senders.js";
import type { Start } from "./start.js";

export interface StartPlan {
  /** For the templates. */
  facts: SchemaFacts;
  /** Puts the author's files in place of the template's, implements them, and regenerates. */
  apply(project: Project, edits: Edits): void;
}

/** `notes` gets what was taken, added and left out. */
export function planStart(start: Start, answers: Answers, notes: string[]): StartPlan {
  const { source, spec, title } = start;
  const identifier = identifierOf(answers);
  if (start.identifier && start.identifier !== identifier) {
    notes.push(
      `${source.name} has the identifier ${start.identifier}. Change it to ${identifier}.`,
    );
  }
  for (const { id } of spec?.required ?? []) {
    notes.push(`The spec requires ${id}. The demo and the tests fail until their peers have it.`);
  }
  const files = spec
    ? draftSchema(spec, start.identifier ?? identifier, notes)
    : importSchema(source, identifier, notes);
  const schema = completeSchema(files, notes, { findsSettings: !spec });
  const senders = readSenders(schema, spec?.methodUses);
  refuseReversed(senders);
  for (const kind of ["method", "notification"] as const)
    featuresOf(schema, kind).forEach(refuseUnservable);

  const extension = new Extension(
    { schema: openIn(files), spec: spec && [source] },
    { identifier },
  );
  const [client, server] = [
    describeSettings(extension, "client"),
    describeSettings(extension, "server"),
  ];
  const facts: SchemaFacts = {
    exampleSettings: { client: client.example, server: server.example },
    settingsNames: { client: client.name, server: server.name },
    hasClosedSettings: client.isClosed || server.isClosed,
    ...(title && { title }),
  };
  if (facts.hasClosedSettings) {
    notes.push("The settings are closed, so a peer that declares an unknown one counts as absent.");
  }

  return {
    facts,
    apply(project, edits) {
      for (const [path, text] of files) edits.write(path, text);
      if (spec) placeSpec(project, edits, spec);
      for (const peer of PEERS) {
        declareRequired(edits, peer, facts.exampleSettings[peer]);
      }
      const features = listFeatures(schema);
      const plan = planFeatures(project, features, edits, { keepsSpec: spec !== undefined });
      // Regenerating has written the spec as text, which has no byte-order mark.
      if (spec) edits.write(specPath(project.manifest), start.bytes);
      notes.push(
        ...plan.notes,
        ...summarize(schema, identifier, features.length),
        ...describeAssumed(senders),
      );
    },
  };
}

function describeSettings(extension: Extension, peer: Peer) {
  const definitions = settingsOf(extension.validSchema, peer);
  const nodes = definitions.map(({ node }) => node);
  const name = definitions[0]?.name ?? "";
  const example = findExampleSettings(extension, peer);
  const examples = new Examples();
  if (!examples.fits(nodes, example)) {
    throw new InputError(
      `No object was found that fits ${name}. Correct it, or give it \`examples\`.`,
    );
  }
  // The same member as in the project's test of unknown settings.
  const isClosed = !examples.fits(nodes, { ...example, addedByALaterRevision: true });
  return { name, example, isClosed };
}

function placeSpec(project: Project, edits: Edits, spec: SpecFile): void {
  const path = specPath(project.manifest);
  edits.remove(path.replace(/\.mdx$/, ".md"));
  edits.write(path, spec.document.text);
  for (const sep of sepPaths(project, edits)) {
    edits.update(sep, (text) => fitSep(text, spec.document, path));
  }
  if (spec.document.text.includes("\r")) {
    // Or git would change the line endings at the first commit.
    edits.update(".gitattributes", (text) => `${text}specification/** -text\n`);
  }
}

/** The template's handlers and tests declare no settings, which a required one does not allow. */
function declareRequired(edits: Edits, peer: Peer, settings: JsonObject): void {
  if (Object.keys(settings).length === 0) return;
  const value = printValue(settings, 50);
  edits.update(`src/${peer}.ts`, (text) =>
    text.replace(/(?<=options\.settings \?\? )\{\}/, () => value.replaceAll("\n", "\n    ")),
  );
  edits.update("test/support/settings.ts", (text) =>
    text.replace(new RegExp(`(?<=: ${settingsNameOf(peer)} = )\\{\\}`), () => value),
  );
}

function summarize(schema: ExtensionSchema, identifier: string, featureCount: number): string[] {
  if (featureCount === 0) {
    return ["Found no setting, message, _meta entry or error, so the handlers only negotiate."];
  }
  const methods = (kind: string) =>
    ownMessagesOf(schema).flatMap((message) => (message.kind === kind ? message.method : []));
  const rows = {
    "Requests, from client to server": methods("request"),
    "Notifications, from server to client": methods("notification"),
    "_meta entries": schema.meta.map(
      ({ carrier }) => `${carrier.key ?? identifier} (${carrier.part})`,
    ),
    Errors: schema.errors.map(({ carrier }) => String(carrier.code)),
    Settings: listFeatures(schema).flatMap((ref) =>
      ref.kind === "setting" ? `${ref.key} (${ref.side})` : [],
    ),
  };
  return [
    "Wrote code and a test for each of these. Handlers give example values until you replace them.",
    ...Object.entries(rows).flatMap(([label, names]) =>
      names.length > 0 ? `  ${label}: ${names.join(", ")}` : [],
    ),
  ];
}
