import { refusalOf } from "../../../base/errors.js";
import type { AddRequest } from "../../add/addition.js";
import { tryReading } from "./assemble.js";
import { completeMessages, type Needed } from "./complete-schema.js";
import { takeDeclarations } from "./declarations.js";
import { findAttachments } from "./example-attachments.js";
import { findErrors, findSettings } from "./example-features.js";
import { findMessages } from "./messages.js";
import { importSchema, type SchemaFiles } from "./schema-files.js";
import type { Start } from "./start.js";

/** A feature in the author's file. */
export interface Found {
  /** As in "the request shelves/list". */
  label: string;
  place: Place;
  /** What `add` would be asked, for each thing that it can be. The likeliest is first. */
  readings: AddRequest[];
  /** One of `readings`. Without it, the feature is left out. */
  chosen?: AddRequest;
  /** What says who sends it. */
  evidence?: string;
  /** Why the file does not settle it. */
  doubt?: string;
  /** For a message, the name of the definition that the file declares it in. */
  declaredAs?: string;
  /** The offsets of the examples that show it. */
  shownAt: number[];
}

export interface Place {
  file: string;
  line: number;
}

/** A part of the author's file that the project does not get. */
export interface Unused extends Place {
  what: string;
  /** What would put it in. Several differ only in their `side`. */
  requests?: AddRequest[];
}

/** What the author's file has. In a terminal, the author may change what is `chosen`. */
export interface Survey {
  start: Start;
  identifier: string;
  /** The declarations alone. */
  files: SchemaFiles;
  /** Where each definition is declared. */
  places: Map<string, Place>;
  added: Needed[];
  found: Found[];
  unused: Unused[];
  notes: string[];
}

export function surveyStart(start: Start, identifier: string): Survey {
  const { spec } = start;
  const survey: Survey = {
    start,
    identifier,
    files: new Map(),
    places: new Map(),
    added: [],
    found: [],
    unused: [],
    notes: [],
  };
  survey.files = spec ? takeDeclarations(spec, survey) : importSchema(survey);
  survey.added = completeMessages(survey.files);
  survey.found = findMessages(survey);
  if (!spec) return survey;
  const shown = [findSettings, findAttachments, findErrors].flatMap((find) => find(spec, survey));
  survey.found.push(...shown);
  for (const found of survey.found) dropRefusedReadings(survey, found);
  survey.found.sort((a, b) => a.place.line - b.place.line);
  return survey;
}

/** The author is not asked about what `add` would refuse. */
function dropRefusedReadings(survey: Survey, found: Found): void {
  const [refusal, ...others] = found.readings.map((reading) =>
    refusalOf(() => tryReading(survey, survey.files, found, reading)),
  );
  // Another reading does not make up for the likeliest: the other sender merely needs no handler.
  if (refusal)
    Object.assign(found, {
      readings: [],
      chosen: undefined,
      doubt: `\`add\` refuses it. ${refusal}`,
    });
  else found.readings = found.readings.filter((_, index) => !others[index - 1]);
}

/** How a reading differs from the others, as in "sent by the client". */
export function describeReading({ kind, side, on, in: part }: AddRequest): string {
  if (side) return `${kind === "setting" ? "declared" : "sent"} by the ${side}`;
  return on ? `on ${[on.join(", "), part].filter(Boolean).join(" ")}` : "sent by the server";
}

/** With its line, and with what decided its sender. */
export function describeFound({ place, label, chosen, evidence, doubt }: Found): string {
  const start = `${place.file}:${place.line} ${label}`;
  if (!chosen) return `${start}: ${doubt ?? "you left it out."}`;
  const reason = evidence ?? (doubt && `assumed: ${doubt.replace(/\.$/, "")}`);
  return `${start}, ${describeReading(chosen)}${reason ? ` (${reason})` : ""}`;
}
