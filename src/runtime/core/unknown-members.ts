import { without } from "./meta.js";

/** The part of a Standard Schema that is used here. Each side has only its own package's type. */
export interface Parser {
  "~standard": { validate(value: unknown): Outcome | Promise<Outcome> };
}

type Outcome = { value?: unknown; issues?: unknown };

/**
 * The SDK's schemas drop the members that core does not define from a tool, a content block and
 * the like. This accepts and refuses what `schema` does, and puts those members back.
 * An empty result takes no other member at all, so `schema` is not shown the `declared` ones.
 */
export function keepingUnknownMembers<Schema extends Parser>(
  schema: Schema,
  declared: string[] = [],
): Schema {
  const standard = schema["~standard"];
  async function validate(received: unknown): Promise<Outcome> {
    const outcome = await standard.validate(
      isPlainObject(received) ? without(received, ...declared) : received,
    );
    return outcome.issues ? outcome : { value: restore(outcome.value, received) };
  }
  return { "~standard": { ...standard, validate } } as Parser as Schema;
}

function restore(parsed: unknown, received: unknown): unknown {
  if (parsed === received) return parsed;
  if (Array.isArray(parsed) && Array.isArray(received) && parsed.length === received.length) {
    return parsed.map((item, index) => restore(item, received[index]));
  }
  if (!isPlainObject(parsed) || !isPlainObject(received)) return parsed;
  const whole = { ...parsed };
  for (const [name, member] of Object.entries(received)) {
    if (name === "__proto__") continue;
    if (Object.hasOwn(parsed, name)) whole[name] = restore(parsed[name], member);
    else if (!isOtherContents(parsed, name)) whole[name] = member;
  }
  return whole;
}

/** Code tells a resource's contents apart by `text` or `blob`, so the unchecked one stays out. */
function isOtherContents(parsed: object, name: string): boolean {
  const isContents = "uri" in parsed && ("text" in parsed || "blob" in parsed);
  return isContents && (name === "text" || name === "blob");
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return Object.getPrototypeOf(value ?? 0) === Object.prototype;
}
