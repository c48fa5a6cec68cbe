import { digestOf } from "../../base/digest.js";
import type { JsonObject } from "../../base/json.js";
import { reachableFrom } from "../../schema/load/node.js";
import { fingerprint } from "../../schema/typescript/build.js";
import type { TypeScriptSchema } from "../../schema/typescript/load.js";

const NAME = /[\p{L}\d_$.]+/gu;
const REFERENCE = /(?<="#\/\$defs\/)[^"]+/g;

/**
 * The same text is another type once a type that it names has changed, however harmless that change
 * is in itself: a new optional field of `T` is a new required one of `DeepRequired<T>`.
 */
export function separateChangedInputs(old: TypeScriptSchema, now: TypeScriptSchema): void {
  const kept = new Set(opaquePartsOf(old).map(({ key }) => key));
  const changeOf = (text: string) => {
    const names = new Set<string>(text.match(NAME));
    const changed: string[] = [];
    for (const name of names) {
      for (const used of now.digested.get(name)?.match(NAME) ?? []) names.add(used);
      // A bare name that is opaque is not the declared type of that name.
      if (name === text || !old.entities.has(name) || !now.entities.has(name)) continue;
      const [before, after] = [fingerprintIn(old, name), fingerprintIn(now, name)];
      if (before !== after) changed.push(name, after);
      for (const used of after.match(REFERENCE) ?? []) names.add(used);
    }
    if (changed.length === 0) return "";
    return `, and uses \`${changed[0]}\`, which changed (${digestOf(changed.join()).slice(0, 8)})`;
  };
  const changes = new Map<string, string>();
  for (const part of opaquePartsOf(now)) {
    if (!kept.has(part.key)) continue;
    const change = changes.get(part.key) ?? changeOf(part.key);
    changes.set(part.key, change);
    part.key += change;
    part.reason += change;
  }
}

function fingerprintIn({ json, withUndefined }: TypeScriptSchema, name: string): string {
  return withUndefined.get(name) ?? fingerprint((json.$defs as JsonObject)[name] ?? {});
}

function opaquePartsOf({ definitions }: TypeScriptSchema) {
  return [...reachableFrom(definitions.values())].flatMap(({ own }) => own.opaque ?? []);
}
