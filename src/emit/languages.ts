import type { Manifest } from "../project/manifest.js";
import type { Project } from "../project/project.js";
import type { Language } from "./language.js";
import { typescript } from "./typescript/index.js";

export const LANGUAGES: Record<Manifest["languages"][number], Language> = { typescript };

export function languagesOf({ manifest }: Project): Language[] {
  return manifest.languages.map((name) => LANGUAGES[name]);
}
