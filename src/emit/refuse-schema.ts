import { InputError } from "../base/errors.js";
import { LocatedError } from "../base/json-text.js";
import { ATTACHMENT_FORMS, findAttachedAt, spellKey } from "../extension/declarations.js";
import {
  declarationFaultsOf,
  type ExtensionSchema,
  wireDefinitionsOf,
} from "../extension/schema.js";
import { findUncheckable } from "../schema/bundle.js";
import type { SchemaPlace } from "../schema/load/node.js";

/** Throws for a valid JSON Schema that does not describe an extension. */
export function refuseMisdeclared(schema: ExtensionSchema, identifier: string): void {
  const [fault] = declarationFaultsOf(schema);
  if (fault) {
    const { message, hint } = fault.message.word();
    throw locatedError(fault, `${message} ${hint}`);
  }
  for (const { kind, definition, carrier } of schema.attachments) {
    const rival = findAttachedAt(schema, kind, carrier, identifier).find(
      (other) => other.definition !== definition,
    );
    if (!rival) continue;
    throw new InputError(
      `${definition.name} and ${rival.definition.name} both describe ${spellKey(kind, carrier.key ?? identifier)} of the same ${carrier.part}. Give one another \`${ATTACHMENT_FORMS[kind].keyMember}\`.`,
    );
  }
}

/** Throws for a schema that the runtime could not hold peers to. */
export function refuseUncheckable(schema: ExtensionSchema): void {
  const found = findUncheckable(wireDefinitionsOf(schema).map(({ node }) => node));
  if (!found) return;
  throw locatedError(
    found.node,
    `The handlers could not validate this: ${found.reason}. Write the constraint in the schema's own files, as JSON Schema 2020-12 or draft-07 with JavaScript's patterns.`,
  );
}

function locatedError({ file, pointer }: SchemaPlace, message: string): Error {
  return new LocatedError(file.source.name, file.json.locate(pointer), message);
}
