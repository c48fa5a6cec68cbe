import { createRequire } from "node:module";
import { join } from "node:path";
import { packageRoot } from "../../base/package-info.js";

/** A text, or what Handlebars has compiled from it if it has expressions. */
export type CompiledText = string | TemplateSpecification;

/** A record of `_requirements.yaml`. The spec's sentence and the row of checks both come from it. */
export interface CompiledRequirement {
  id: CompiledText;
  level: "must" | "should";
  /** The sentence in Markdown, before its keyword and from that on. */
  subject: CompiledText;
  predicate: CompiledText;
  /** The sentence as a row quotes it. */
  text: CompiledText;
  /** `text` as earlier versions wrote it. A spec that has it gets the same checks. */
  formerText?: CompiledText;
  /** Whether YAML needs quotes around `text`, or may need them for a name in it. */
  needsQuotes: boolean;
  comment?: string;
  /** The row's other members, as YAML. */
  checks: CompiledText;
  /** The entries of `tools` that its steps call, as YAML by role. */
  tools: Record<string, string>;
}

/** One folder of templates/. Compiling takes longer than the rest of `create`, so the build does it. */
export interface CompiledFolder {
  /** By path in the folder, without `.hbs`. */
  files: Record<string, CompiledText>;
  /** What the folder's `_slots/` puts into each `{{> slot}}`, by slot name. */
  slots: Record<string, TemplateSpecification>;
  requirements: Record<string, CompiledRequirement>;
}

/** `folder` is from templates/, as in `documents/base`. */
export function compiledPath(folder: string): string {
  return join(packageRoot, "dist", "templates", `${folder}.cjs`);
}

export function loadCompiled(folder: string): CompiledFolder {
  return createRequire(import.meta.url)(compiledPath(folder));
}
