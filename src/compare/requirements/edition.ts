import type { FeatureKind } from "../../extension/feature-kinds.js";
import { contentOf, listFields } from "../../extension/fields.js";
import { isNormative } from "../../extension/prose/sections.js";
import { readMentions } from "../../extension/requirements/mentions.js";
import type { Statement } from "../../extension/requirements/statement.js";
import type { WireName } from "../../extension/requirements/wire-names.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { messagesOf } from "../../extension/schema.js";
import type { SpecFile } from "../../extension/spec.js";
import { pathOf } from "./match.js";

/** One side of a comparison. What most comparisons never ask for is read on first use. */
export class SpecEdition {
  /** Those of its normative sections. A keyword elsewhere, as in a changelog, binds nobody. */
  readonly statements: Statement[];
  #mentions: Set<string> | undefined;
  #paths: Set<string> | undefined;

  constructor(
    readonly files: readonly SpecFile[],
    private readonly readSchema?: () => ExtensionSchema | undefined,
  ) {
    this.statements = files.flatMap(({ statements }) =>
      statements.filter(({ section }) => isNormative(section)),
    );
  }

  get schema(): ExtensionSchema | undefined {
    return this.readSchema?.();
  }

  get mentions(): Set<string> {
    this.#mentions ??= readMentions(this.files);
    return this.#mentions;
  }

  /** The `pathOf` each section. */
  get paths(): Set<string> {
    this.#paths ??= new Set(this.files.flatMap(({ document }) => document.sections.map(pathOf)));
    return this.#paths;
  }

  get wireNames(): WireName[] {
    return this.files.flatMap(({ wireNames }) => wireNames);
  }
}

/** What prose calls each kind, and the names by which it can speak of a feature. */
const NAMES: Record<FeatureKind, [noun: string, list: (schema: ExtensionSchema) => string[]]> = {
  setting: [
    "setting",
    (schema) =>
      schema.settings
        .flatMap((definition) => listFields(contentOf(schema, definition)))
        .flatMap(({ name }) => [name, name.replace(/^.*\./, "")]),
  ],
  meta: ["key", (schema) => attachmentNamesOf(schema, "meta")],
  member: ["member", (schema) => attachmentNamesOf(schema, "member")],
  error: ["error", ({ errors }) => errors.map(({ definition }) => definition.name)],
  method: ["method", (schema) => messagesOf(schema, "request").map(({ method }) => method)],
  notification: [
    "notification",
    (schema) => messagesOf(schema, "notification").map(({ method }) => method),
  ],
};

function attachmentNamesOf({ attachments }: ExtensionSchema, kind: FeatureKind): string[] {
  return attachments
    .filter((each) => each.kind === kind)
    .flatMap(({ definition: { name }, carrier: { key = name } }) => [name, key]);
}

/** The name of each thing that a peer can use or leave alone, with the noun for its kind. */
export function featureNamesOf(schema: ExtensionSchema): Map<string, string> {
  return new Map(
    Object.values(NAMES).flatMap(([noun, list]) =>
      list(schema).map((name) => [name, noun] as const),
    ),
  );
}
