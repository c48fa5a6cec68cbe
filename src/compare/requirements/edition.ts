import { contentOf, listFields } from "../../extension/fields.js";
import { readMentions } from "../../extension/requirements/mentions.js";
import type { Statement } from "../../extension/requirements/statement.js";
import type { WireName } from "../../extension/requirements/wire-names.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import type { SpecFile } from "../../extension/spec.js";
import { pathOf } from "./match.js";

/** One side of a comparison. What most comparisons never ask for is read on first use. */
export class SpecEdition {
  readonly statements: Statement[];
  #mentions: Set<string> | undefined;
  #paths: Set<string> | undefined;

  constructor(
    readonly files: readonly SpecFile[],
    private readonly readSchema?: () => ExtensionSchema | undefined,
  ) {
    this.statements = files.flatMap(({ statements }) => statements);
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

/** What a peer can use or leave alone, with its kind: the schema's messages, settings, `_meta` entries and errors. */
export function featuresOf(schema: ExtensionSchema): Map<string, string> {
  const settings = schema.settings.flatMap((definition) =>
    listFields(contentOf(schema, definition)),
  );
  return new Map([
    ...settings.flatMap(({ name }) =>
      [name, name.replace(/^.*\./, "")].map((each) => [each, "setting"] as const),
    ),
    ...schema.meta.flatMap(({ definition: { name }, carrier: { key = name } }) =>
      [name, key].map((each) => [each, "key"] as const),
    ),
    ...schema.errors.map(({ definition }) => [definition.name, "error"] as const),
    ...[...schema.messages.values()].map(
      ({ method, kind }) => [method, kind === "request" ? "method" : kind] as const,
    ),
  ]);
}
