import { InputError } from "../../base/errors.js";
import type { JsonObject, JsonValue } from "../../base/json.js";
import type { ShownFeatures } from "../../emit/feature-examples.js";
import { addDefinition } from "../../emit/schema-edit.js";
import type { MessagePart } from "../../extension/core-places.js";
import type { Extension } from "../../extension/extension.js";
import type { FeatureKind } from "../../extension/feature-kinds.js";
import type { Feature } from "../../extension/features.js";
import type { Peer } from "../../mcp/peers.js";
import type { AddableKind } from "./addable-kinds.js";

/** What the author asked for, as typed. */
export interface AddRequest {
  kind: FeatureKind;
  name: string;
  description?: string;
  /** Each as `[result.]NAME:TYPE[:required]`. */
  field?: string[];
  /** Each as `[result.]NAME:TEXT`, for one of `field`. */
  fieldDescription?: string[];
  /** The exact name on the wire: a setting's key, a method, a `_meta` key or an error's message. */
  wire?: string;
  side?: Peer;
  /** A declaration, message or object without it is invalid. */
  required?: boolean;
  /** Of the whole value, or of a message's params. */
  type?: string;
  /** The type of a method's result. */
  result?: string;
  /** The same value as `type` describes: JSON, or a bare string. */
  example?: string;
  /** It also serves peers that have not declared the extension. */
  undeclared?: boolean;
  /** Core methods, or core objects. */
  on?: string[];
  in?: MessagePart;
  /** A server handles a request with an invalid entry as if it had none. */
  ignoreInvalid?: boolean;
  code?: string | number;
  /** The code is a general one of JSON-RPC, or another error's. */
  sharedCode?: boolean;
}

/** The same, also for what is no feature. */
export interface AnyRequest extends Omit<AddRequest, "kind"> {
  kind: AddableKind;
  /** The feature or type that gets a field. */
  to?: string;
}

/** An edit of the schema that brings no new feature. */
export interface SchemaChange {
  /** Completes "Added the …". */
  label: string;
  nextStep: string;
  extendSchema(text: string): string;
  extendSpec?(text: string): string;
}

/** What `add` knows of one kind. */
export interface AddKind<Kind extends FeatureKind> {
  /** Those of its options that not every kind has. */
  options: Array<keyof AddRequest>;
  read(request: AddRequest, extension: Extension): Addition;
  /** Completes "Added the …". */
  label(feature: ShownFeatures[Kind]): string;
  notes?(feature: ShownFeatures[Kind]): string[];
  nextStep: string;
}

/** What goes into the schema. */
export interface Addition {
  /** Its name in the code. */
  name: string;
  example?: JsonValue;
  /** The schema's text with the addition, and every other character as it was. */
  extendSchema(text: string): string;
  /** The same edit, for the author to make. */
  byHand: { place: string; members: JsonObject };
  /** Tells it from the other features of its kind. */
  matches(feature: Feature): boolean;
}

/** An addition of whole definitions, of which the first is the feature's. */
export function additionOf(
  { validSchema: { graph } }: Extension,
  definitions: JsonObject,
): Omit<Addition, "name"> {
  const names = Object.keys(definitions);
  return {
    extendSchema(text) {
      const taken = names.find((name) => graph.definitions.has(name));
      if (taken)
        throw new InputError(`there is already a definition ${taken}. Choose another name.`);
      return Object.entries(definitions).reduce(
        (edited, [name, value]) => addDefinition(edited, graph, name, value),
        text,
      );
    },
    byHand: { place: "definitions", members: definitions },
    matches: ({ definition }) => definition.name === names[0],
  };
}
