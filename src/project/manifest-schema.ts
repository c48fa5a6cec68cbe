import { posix } from "node:path";
import * as v from "valibot";
import { ADDON_NAMES } from "../addons/index.js";
import { InputError } from "../base/errors.js";
import { isJsonObject } from "../base/json.js";
import { parseJson } from "../base/json-text.js";
import type { Source } from "../base/source.js";
import { nameProblem } from "../mcp/identifier.js";
import { KINDS } from "../mcp/kinds.js";
import { STAGES } from "../mcp/stages.js";
import {
  FORMAT_VERSION,
  fromEntry,
  fromGenerated,
  LANGUAGE_NAMES,
  type ManifestFile,
} from "./manifest.js";

const text = (description: string) => v.pipe(v.string(), v.description(description));

const answersSchema = v.looseObject({
  vendor: text("The reverse-domain prefix."),
  name: v.pipe(
    text("The name that the project's files carry. It stays when the identifier moves on."),
    v.check((name) => !nameProblem(name), "Not an extension name"),
  ),
  description: v.optional(v.string()),
  author: v.optional(v.string()),
  template: v.optional(v.string()),
  kind: v.optional(v.picklist(KINDS)),
  workingGroup: v.optional(v.string()),
  mandatory: v.optional(v.boolean()),
  license: v.optional(v.string()),
  specExtension: v.optional(v.literal(".mdx")),
});

const acceptedText = (description: string) =>
  v.optional(v.pipe(v.record(v.string(), v.any()), v.description(description)));

export const acceptedSchema = v.pipe(
  v.looseObject({
    rule: v.string(),
    place: text("Where the change is."),
    change: v.optional(text("The one change that this entry covers, if it has no text.")),
    old: acceptedText("The text before the change, by heading or pointer."),
    new: acceptedText("The text after the change, by heading or pointer."),
    reason: text("Why the change is acceptable."),
    against: v.optional(text("The --against with which it was accepted.")),
    base: v.optional(text("The --base with which it was accepted.")),
  }),
  v.check(
    (entry) => (entry.old ?? entry.new ?? entry.change) !== undefined,
    "Expected `old` and `new`, as `check --accept` writes them",
  ),
);

const baselineEntrySchema = v.strictObject({
  rule: v.string(),
  kind: v.optional(text("Which of the rule's defects it is. An entry of format 2 has none.")),
  about: v.optional(
    v.pipe(
      v.union([v.array(v.string()), v.string()]),
      v.description("The names that it is about."),
    ),
  ),
  count: v.pipe(v.number(), v.integer(), v.minValue(1)),
});

const stage = v.optional(
  v.pipe(v.picklist(STAGES), v.description("The extension's stage in MCP's lifecycle.")),
);

const published = v.optional(
  v.pipe(v.boolean(), v.description("False until the first release: prose is free to change.")),
);

const rules = v.optional(
  v.pipe(
    v.record(v.string(), v.picklist(["error", "warning", "info", "off"])),
    v.description("The severity of lint rules, by rule id."),
  ),
);

const accepted = v.optional(
  v.pipe(v.array(acceptedSchema), v.description("Findings recorded by `check --accept`.")),
);

const formatVersion = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(FORMAT_VERSION));

export const generatedSchema = v.looseObject({
  $schema: v.optional(v.string()),
  formatVersion,
  identifier: text("The extension's identifier, such as com.example/rate-hints."),
  stage,
  published,
  languages: v.optional(
    v.pipe(
      v.array(v.picklist(LANGUAGE_NAMES)),
      v.description("The languages of the reference handlers. Without this member, TypeScript."),
    ),
  ),
  repository: v.optional(
    text("The project's address on GitHub or GitLab, if no package.json names it."),
  ),
  addons: v.optional(
    v.pipe(
      v.array(v.picklist(ADDON_NAMES)),
      v.description("The optional parts of the runtime that `generate` writes."),
    ),
  ),
  packageVersion: v.optional(text("The version in package.json at the last release.")),
  answers: v.pipe(answersSchema, v.description("What the project was created with.")),
  rules,
  accepted,
});

const typedPath = (description: string) =>
  v.pipe(
    text(description),
    v.check(
      (typed) => !/^$|^\/|^\w:|\\|(?:^|\/)\.\.(?:\/|$)/.test(typed),
      "Not a path below the manifest's folder, with forward slashes",
    ),
  );

const normalize = (typed: string) => posix.normalize(typed).replace(/\/$/, "");

const path = (description: string) => v.pipe(typedPath(description), v.transform(normalize));

const paths = (description: string) =>
  v.pipe(
    v.union(
      [
        typedPath(description),
        v.pipe(
          v.array(typedPath(description)),
          v.description("Several paths, the main one first."),
          v.minLength(1, "The list is empty"),
          v.check(
            (list) => new Set(list.map(normalize)).size === list.length,
            "The list has a path twice",
          ),
        ),
      ],
      "Expected a path or a list of paths",
    ),
    v.transform((typed) => (Array.isArray(typed) ? typed.map(normalize) : normalize(typed))),
  );

/** Strict, because a misspelt member would leave a file unchecked. */
export const extensionSchema = v.pipe(
  v.strictObject(
    {
      identifier: v.optional(text("The extension's identifier, if it has one.")),
      stage,
      published,
      spec: v.optional(paths("The spec's file or folder. {version} stands for draft or a date.")),
      schema: v.optional(paths("The schema, as JSON or TypeScript.")),
      schemaSource: v.optional(path("The TypeScript that the JSON schema is generated from.")),
      seps: v.optional(v.array(path("A SEP to lint."))),
      peersIgnoreUnknownKeys: v.optional(
        v.pipe(v.boolean(), v.description("Compare the schema's closed objects as open ones.")),
      ),
      aheadOf: v.optional(text("A release that the draft had already broken when it was adopted.")),
      accepted,
      lintBaseline: v.optional(
        v.pipe(v.array(baselineEntrySchema), v.description("Lint findings that do not fail.")),
      ),
    },
    (issue) => (issue.expected === "never" ? "Unknown member" : issue.message),
  ),
  v.check(({ spec, schema }) => Boolean(spec ?? schema), "Name a spec or a schema"),
);

const adoptedSchema = v.looseObject({
  $schema: v.optional(v.string()),
  formatVersion,
  extensions: v.pipe(
    v.record(v.pipe(v.string(), v.regex(/^\w[\w.-]*$/, "Not an extension name")), extensionSchema),
    v.description("The repository's extensions, by name."),
  ),
  rules,
  accepted,
});

export const manifestSchema = v.union([generatedSchema, adoptedSchema]);

/** Reads a manifest of any released format, which a commit from before `upgrade` may have. */
export function parseManifest(source: Source): ManifestFile {
  const json = parseJson(source).value;
  if (v.is(v.object({ formatVersion: v.pipe(v.number(), v.gtValue(FORMAT_VERSION)) }), json)) {
    throw new InputError(`${source.name} was written by a newer create-mcp-extension. Upgrade it.`);
  }
  const parse = <Schema extends v.GenericSchema>(schema: Schema): v.InferOutput<Schema> => {
    const parsed = v.safeParse(schema, json);
    if (parsed.success) return parsed.output;
    const [issue] = parsed.issues;
    throw new InputError(`${source.name}: ${v.getDotPath(issue) ?? "top level"}: ${issue.message}`);
  };
  if (!isJsonObject(json) || "answers" in json || !("extensions" in json)) {
    const stored = parse(generatedSchema);
    return { formatVersion: stored.formatVersion, extensions: [fromGenerated(stored)] };
  }
  const { formatVersion, extensions, rules, accepted = [] } = parse(adoptedSchema);
  return {
    formatVersion,
    extensions: Object.entries(extensions).map(([name, entry]) => fromEntry(name, entry, rules)),
    acceptedRemovals: accepted,
  };
}
