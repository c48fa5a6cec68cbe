import type { AnyExtension, Entry } from "./extension.js";
import { isObject } from "./json-assertions.js";
import {
  describeEntry,
  entryValue,
  type MetaHolder,
  type NamedEntry,
  withEntry,
  withoutEntry,
} from "./meta.js";
import { assertValid, validatorFor } from "./validation.js";

/**
 * What `metaFor` gives. `_meta` is all that the SDK passes on from a tool's registration or from a
 * content block, so members wait there too. Each value is inside a function, which JSON leaves out:
 * only the runtime can put it on the wire.
 */
export type PendingMeta = { [key: `${string}#${string}`]: unknown };

interface PendingValue {
  (call: unknown): unknown;
  /** The method or core object that it was given for. */
  place: string;
  isFixed: boolean;
}

/** The side that is about to send a request, a result or a core object. */
export interface Sender {
  extension: AnyExtension;
  isActive: boolean;
  /** What a function in `metaFor` gets. */
  call?: unknown;
  /** Unless this throws, the value is left out. */
  onProblem(error: unknown): void;
}

/** Throws at once for a wrong name or an invalid value, so that the stack shows where it was given. */
export function createPendingMeta(
  { id, schema }: AnyExtension,
  entries: NamedEntry[],
  place: string,
  values: object,
): PendingMeta {
  const pending = Object.entries(values).map(([name, value]) => {
    const entry = new Map(entries).get(name);
    if (!entry) throw new TypeError(`The schema does not put ${name} on ${place}`);
    const isComputed = typeof value === "function";
    const isFixed = !isComputed && value !== undefined;
    if (isFixed) assertValid(validatorFor(schema)(entry.definition, value));
    const give = (call: unknown) => (isComputed ? value(call) : value);
    return [`${id}#${name}`, Object.assign(give, { place, isFixed })];
  });
  return Object.fromEntries(pending);
}

/** Whether the holder has a value that is the same for every caller. */
export function hasFixedValue(
  { id }: AnyExtension,
  holder: MetaHolder,
  [name, entry]: NamedEntry,
): boolean {
  const pending = entryValue(holder, { key: `${id}#${name}` }) as PendingValue | undefined;
  return pending ? pending.isFixed : entryValue(holder, entry) !== undefined;
}

/** An `onProblem` for where nothing has run or been sent yet, so that the caller can be told. */
export function rethrow(error: unknown): never {
  throw error;
}

/** Puts the values from `metaFor` where the schema says, or drops them if the peer gets none. */
export async function unpackMeta<Holder extends MetaHolder>(
  { extension: { id, schema }, isActive, call, onProblem }: Sender,
  holder: Holder,
  entries: NamedEntry[],
): Promise<Holder> {
  let unpacked = holder;
  for (const [key, value] of Object.entries(isObject(holder._meta) ? holder._meta : {})) {
    if (typeof value !== "function" || !key.startsWith(`${id}#`)) continue;
    const pending = value as PendingValue;
    const name = key.slice(id.length + 1);
    const entry = new Map(entries).get(name);
    unpacked = withoutEntry(unpacked, { key });
    try {
      if (entry && (isActive || entry.undeclared)) {
        unpacked = withEntry(schema, unpacked, entry, await pending(call));
      }
      // The SDK copies a template's `_meta` to the resources that it lists.
      if (!entry && pending.place !== "ResourceTemplate") {
        throw new TypeError(`${name} from metaFor("${pending.place}") was put on something else`);
      }
    } catch (error) {
      onProblem(error);
    }
  }
  return unpacked;
}

/** Validates each value that the peer gets, and asks `give` for those that are not there. */
export async function completeMeta<Holder extends MetaHolder>(
  sender: Sender,
  holder: Holder,
  entries: NamedEntry[],
  give: (name: string, holder: Holder) => unknown,
): Promise<Holder> {
  const unpacked = await unpackMeta(sender, holder, entries);
  let completed = unpacked;
  for (const [name, entry] of entries) {
    if (!sender.isActive && !entry.undeclared) {
      // A hook for all peers may put a message's `_meta` entry there on purpose.
      if (entry.member || "objects" in entry) completed = withoutEntry(completed, entry);
      continue;
    }
    try {
      const own = entryValue(unpacked, entry);
      const value = own === undefined ? await give(name, unpacked) : own;
      completed = withEntry(sender.extension.schema, completed, entry, value);
    } catch (error) {
      completed = withoutEntry(completed, entry);
      sender.onProblem(error);
    }
  }
  return completed;
}

/** Throws if the sender's own code has given no value that the peer can rely on. */
export function assertRequired(
  { isActive }: Sender,
  holder: MetaHolder,
  entries: NamedEntry[],
  { subject, table }: { subject: string; table: string },
): void {
  const missing = entries.find(([, entry]) => isActive && isMissing(holder, entry));
  if (!missing) return;
  const [name, entry] = missing;
  throw new TypeError(
    `${subject} has no ${name}, and the schema requires its ${describeEntry(entry)}. Give it with metaFor(), or in the extension's ${table}.`,
  );
}

function isMissing(holder: MetaHolder, entry: Entry): boolean {
  return entry.required === true && entryValue(holder, entry) === undefined;
}
