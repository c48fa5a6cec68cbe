import { InputError } from "../../../base/errors.js";
import type { JsonObject } from "../../../base/json.js";
import { removeMember, setMember } from "../../../base/json-edit.js";
import { refuseMisdeclared } from "../../../emit/refuse-schema.js";
import { addDefinition, pathTo } from "../../../emit/schema-edit.js";
import { Extension } from "../../../extension/extension.js";
import { featuresOf } from "../../../extension/features.js";
import {
  type Definition,
  messageNamed,
  readSchema,
  SENDER_KEYWORD,
} from "../../../extension/schema.js";
import { schemaPath } from "../../../project/layout.js";
import { showAdded } from "../../add/add.js";
import type { AddRequest } from "../../add/addition.js";
import { readAddition } from "../../add/kinds/index.js";
import { refuseUnservable } from "./refuse-messages.js";
import { isReferredTo, openIn, type SchemaFiles } from "./schema-files.js";
import type { Found, Survey, Unused } from "./survey.js";

/** The schema with what is chosen, and without the rest. */
export function assemble(survey: Survey) {
  let files = new Map(survey.files);
  const taken: Found[] = [];
  const leftOut: Unused[] = [];
  for (const found of survey.found) {
    const { chosen, label, place, readings, declaredAs } = found;
    let reason = found.doubt ?? "you left it out.";
    try {
      if (chosen) {
        files = tryReading(survey, files, found, chosen);
        taken.push(found);
        continue;
      }
    } catch (error) {
      if (!(error instanceof InputError) || !survey.start.spec) throw error;
      reason = `\`add\` refuses it. ${error.message}`;
    }
    if (declaredAs) removeMessage(files, declaredAs);
    const requests = chosen ? [] : found.doubt ? readings : readings.slice(0, 1);
    leftOut.push({ ...place, what: `${label}: ${reason}`, requests });
  }
  return { files, taken, leftOut };
}

/** The files with the feature in them. Throws what `add` would. */
export function tryReading(
  { identifier, start }: Survey,
  before: SchemaFiles,
  { declaredAs, place }: Found,
  reading: AddRequest,
): SchemaFiles {
  const files = new Map(before);
  const open = () =>
    new Extension({ schema: openIn(files) }, { identifier }, start.spec?.claims ?? []);
  const extension = open();
  const { validSchema: schema } = extension;
  const message = declaredAs ? messageNamed(schema, declaredAs) : undefined;
  if (message) {
    // A schema is copied as it is, whatever names it has.
    if (start.spec) readAddition(reading, extension);
    const feature = featuresOf(schema, message.kind === "request" ? "method" : "notification").find(
      ({ definition }) => definition === message,
    );
    if (feature && (feature.kind === "notification" || reading.side === "client")) {
      refuseUnservable(feature);
    }
    if (reading.side && reading.side !== message.sender) {
      const { name } = message.node.file.source;
      const path = [...pathTo(message.node), SENDER_KEYWORD];
      files.set(name, setMember(openIn(files, name).text, path, reading.side));
    }
    return files;
  }

  const addition = readAddition(reading, extension);
  let { text } = openIn(files);
  if (reading.kind === "setting") text = addition.extendSchema(text);
  else {
    const $comment = `From the example at line ${place.line} of the spec.`;
    for (const [index, [name, value]] of Object.entries(addition.byHand.members).entries()) {
      const isTaken = schema.graph.definitions.has(name);
      if (isTaken && index === 0) throw new InputError(`There is already a definition ${name}.`);
      // The spec may declare the result of a request that it only shows.
      if (isTaken) continue;
      // An example cannot show that params are required.
      const isMessage = index === 0 && reading.side !== undefined;
      const definition = { $comment, ...(value as JsonObject) };
      const optional = isMessage ? { ...definition, required: ["method"] } : definition;
      text = addDefinition(text, schema.graph, name, optional);
    }
  }
  files.set(schemaPath(), text);
  const after = open();
  refuseMisdeclared(after.validSchema, identifier);
  const shown = showAdded(after, reading, addition);
  if (shown.kind === "method" && shown.sender === "client") refuseUnservable(shown);
  return files;
}

/** What other definitions refer to has to stay, but not as a message. */
function removeMessage(files: SchemaFiles, name: string): void {
  const schema = readSchema(openIn(files));
  const message = messageNamed(schema, name);
  const remove = ({ node }: Definition, substitute?: JsonObject) => {
    const { text } = openIn(files);
    if (!isReferredTo(files, node)) files.set(schemaPath(), removeMember(text, pathTo(node)));
    else if (substitute) files.set(schemaPath(), setMember(text, pathTo(node), substitute));
  };
  if (message) remove(message, { $comment: `${message.method} was left out.` });
  if (message?.result) remove(message.result);
}
