import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";
import { positionOf } from "../extension/declarations.js";
import type { Attachment, AttachmentKind } from "../extension/features.js";
import { type CoreObject, objectsIn } from "../mcp/core-objects.js";
import type { Peer } from "../mcp/peers.js";
import { asObject } from "../schema/example.js";
import type { TestPlan } from "./plan.js";
import type { SchemaValues } from "./values.js";
import { memberOf } from "./wire/exchange.js";

/** A request's or notification's params, or a result, with the method that it belongs to. */
export interface MessageBody {
  sender: Peer;
  method: string;
  body: JsonValue | undefined;
}

/** A `_meta` key, or the name of a member beside `_meta`. */
export interface AttachmentKey {
  kind: AttachmentKind;
  name: string;
}

/** The params, result or core object that an attachment belongs on. */
export interface Holder {
  content: JsonObject;
  /** Such as "the Tool `greet` in the result of `tools/list`". */
  description: string;
  /** The attachment's value, if it is there. */
  value: JsonValue | undefined;
}

export function keyOf({ kind, carrier }: Attachment, { identifier }: TestPlan): AttachmentKey {
  return { kind, name: carrier.key ?? identifier };
}

export function describeKey({ kind, name }: AttachmentKey): string {
  return `the ${kind === "meta" ? "`_meta` entry" : "member"} \`${name}\``;
}

export function valueAt(content: JsonValue | undefined, key: AttachmentKey) {
  const { parent, name } = positionOf(key.kind, key.name);
  return parent ? memberOf(content, parent, name) : memberOf(content, name);
}

/** A copy with that value, or with none. */
export function withValue(
  content: JsonObject,
  key: AttachmentKey,
  value: JsonValue | undefined,
): JsonObject {
  if (value === undefined && valueAt(content, key) === undefined) return content;
  const { parent, name } = positionOf(key.kind, key.name);
  const { [name]: _former, ...rest } = parent ? asObject(content[parent]) : content;
  const changed = value === undefined ? rest : { ...rest, [name]: value };
  return parent ? { ...content, [parent]: changed } : changed;
}

/** Every place in a message where the attachment belongs, whether or not it is there. */
export function holdersIn(
  attachment: Attachment,
  { sender, method, body }: MessageBody,
  plan: TestPlan,
): Holder[] {
  const { methods, objects, part } = attachment.carrier;
  if (sender !== attachment.sender || !methods.includes(method) || !isJsonObject(body)) return [];
  const key = keyOf(attachment, plan);
  const holder = (content: JsonObject, description: string): Holder => ({
    content,
    description,
    value: valueAt(content, key),
  });
  const result = `the result of \`${method}\``;
  if (!objects) return [holder(body, part === "result" ? result : `\`${method}\``)];
  return objects.flatMap((object) =>
    objectsIn(body, method, object).map((content, index) =>
      holder(content, `${describeObject(object, content, index)} in ${result}`),
    ),
  );
}

/** The first place in a message that has a value of the attachment. */
export function findValue(attachment: Attachment, message: MessageBody, plan: TestPlan) {
  return holdersIn(attachment, message, plan).find(({ value }) => value !== undefined);
}

function describeObject(object: CoreObject, { name, uri }: JsonObject, index: number): string {
  const own = name ?? uri;
  return typeof own === "string" ? `the ${object} \`${own}\`` : `${object} ${index + 1}`;
}

/** A sentence, if the holder has a value that does not match the definition. */
export function describeInvalid(
  attachment: Attachment,
  { value, description }: Holder,
  plan: TestPlan,
  values: SchemaValues,
): string | undefined {
  const { name, node } = attachment.definition;
  const problem = value !== undefined && values.problemOf([node], value);
  if (!problem) return undefined;
  return `In ${description}, ${describeKey(keyOf(attachment, plan))} is no valid \`${name}\`: ${problem}.`;
}

/** A sentence, if the holder has no value. */
export function describeMissing(
  attachment: Attachment,
  { value, description }: Holder,
  plan: TestPlan,
): string | undefined {
  if (value !== undefined) return undefined;
  return `With the extension declared, ${description} lacks ${describeKey(keyOf(attachment, plan))}.`;
}
