import type { Source } from "../base/source.js";
import { isTypeScriptFile } from "../schema/typescript/load.js";

const IN_JSON = /"\$(?:ref|dynamicRef)"\s*:\s*"([^"]*)"/g;
const IN_TYPESCRIPT = /\b(?:from|import)\s*\(?["'](\.[^"']*)["']/g;
const UNFOLLOWED = /\bfrom\s*["'][^."']/;

/** The relative paths under which a schema file may refer to others. Some may name no file. */
export function referencesIn({ name, text }: Source): string[] {
  if (!isTypeScriptFile(name)) {
    return [...text.matchAll(IN_JSON)].map(([, reference = ""]) =>
      reference.replaceAll("\\/", "/"),
    );
  }
  return [...text.matchAll(IN_TYPESCRIPT)].flatMap(([, specifier = ""]) => {
    const [, stem, flavour = ""] = /^(.*?)(?:\.([cm]?)[jt]s)?$/s.exec(specifier) ?? [];
    return [`${stem}.${flavour}ts`, `${stem}.d.${flavour}ts`, `${stem}/index.ts`];
  });
}

/** The text of a JSON schema, with `change` applied to each of its references. */
export function mapReferences(text: string, change: (reference: string) => string): string {
  return text.replace(IN_JSON, (member, written: string) => {
    const reference = written.replaceAll("\\/", "/");
    const changed = change(reference);
    return changed === reference ? member : `${member.slice(0, -written.length - 1)}${changed}"`;
  });
}

/** Whether two TypeScript files, and all that they import, have the same text. */
export function haveSameModules(old?: Source, now?: Source, seen = new Set<string>()): boolean {
  if (old?.text !== now?.text) return false;
  if (!old || !now || seen.has(now.name)) return true;
  seen.add(now.name);
  return referencesIn(now).every((path) =>
    haveSameModules(old.openRelative?.(path), now.openRelative?.(path), seen),
  );
}

/** Whether a TypeScript file, or one that it imports, may import from a package or a path alias. */
export function hasUnfollowedImport(source?: Source, seen = new Set<string>()): boolean {
  if (!source || !isTypeScriptFile(source.name) || seen.has(source.name)) return false;
  seen.add(source.name);
  return (
    UNFOLLOWED.test(source.text) ||
    referencesIn(source).some((path) => hasUnfollowedImport(source.openRelative?.(path), seen))
  );
}
