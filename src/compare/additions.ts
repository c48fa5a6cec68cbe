import { targetsOf } from "../extension/core-places.js";
import {
  type Attachment,
  byKind,
  type Feature,
  type KindTable,
  listFeatures,
} from "../extension/features.js";
import type { ExtensionSchema } from "../extension/schema.js";
import type { Subject } from "../report/finding.js";
import { quote } from "../report/message.js";
import type { SchemaNode } from "../schema/load/node.js";
import { findKeyword, withConjuncts } from "../schema/structure.js";

/** A `label` has all that peers know a feature by. Without an identifier, a default key has no name. */
const SUBJECTS: KindTable<Omit<Subject, "kind">, [identifier?: string]> = {
  setting: ({ name, sender }) => ({ name, label: `${sender} setting ${quote(name)}` }),
  method: ({ carrier: { method } }) => ({ name: method, label: `method ${quote(method)}` }),
  notification: ({ carrier: { method } }) => ({
    name: method,
    label: `notification ${quote(method)}`,
  }),
  meta: nameAttachment,
  member: nameAttachment,
  error: ({ definition: { name }, carrier: { code, message } }) => ({
    name,
    label: `error ${code}, ${quote(message)}`,
  }),
};

function nameAttachment({ kind, definition: { name }, carrier }: Attachment, identifier?: string) {
  const { key = identifier, part } = carrier;
  const noun = kind === "meta" ? "`_meta` entry" : "member";
  const place = `${part === "object" ? "on" : `in the ${part} of`} ${targetsOf(carrier).map(quote).join(", ")}`;
  return { name, label: `${noun}${key === undefined ? "" : ` ${quote(key)}`} ${place}` };
}

export interface NamedFeature {
  feature: Feature;
  /** What describes its value: its definition or, for a setting, its field. */
  node: SchemaNode;
  subject: Subject;
}

export function nameFeatures(schema: ExtensionSchema, identifier?: string): NamedFeature[] {
  return listFeatures(schema).map((feature) => ({
    feature,
    node: (feature.kind === "setting" && feature.nodes[0]) || feature.definition.node,
    subject: { kind: feature.kind, ...byKind(SUBJECTS, feature, identifier) },
  }));
}

export function withDescription(subject: Subject, node: SchemaNode | undefined): Subject {
  const description = node && findKeyword(withConjuncts([node]), "description");
  return typeof description === "string" ? { ...subject, description } : subject;
}
