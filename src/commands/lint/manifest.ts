import { readSource } from "../../base/disk.js";
import { appendPointer } from "../../base/json-pointer.js";
import { parseJson } from "../../base/json-text.js";
import { languagesOf } from "../../emit/languages.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { toFindings } from "../../lint/check.js";
import { describeMalformed, identifierFormat } from "../../lint/rules/identifier-format.js";
import {
  areAlike,
  identifierMessages,
  identifierMismatch,
} from "../../lint/rules/identifier-mismatch.js";
import { lintRules } from "../../lint/rules/index.js";
import { describeUnknownRule, unknownRule } from "../../lint/rules/unknown-rule.js";
import { MANIFEST_FILE, type Manifest, memberPath, NO_IDENTIFIER } from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import type { FindingData } from "../../report/finding.js";
import { propertyAt } from "../../schema/structure.js";

export function checkManifest({ root, manifest }: Project): FindingData[] {
  const { identifier, rules = {} } = manifest;
  const { locate } = parseJson(readSource(MANIFEST_FILE, root));
  const placeOf = (pointer: string) => ({ file: MANIFEST_FILE, ...locate(pointer) });
  const ids = lintRules.map(({ id }) => id);
  const findings = Object.keys(rules)
    .filter((id) => !ids.includes(id))
    .flatMap((id) =>
      toFindings(
        unknownRule,
        { message: describeUnknownRule(id, ids) },
        placeOf(appendPointer("/rules", id)),
        rules,
      ),
    );
  const message =
    identifier === NO_IDENTIFIER && !manifest.requiresIdentifier
      ? undefined
      : describeMalformed(identifier);
  if (!message) return findings;
  return [
    ...toFindings(
      identifierFormat,
      { message },
      placeOf(`/${memberPath(manifest, "identifier").join("/")}`),
      rules,
    ),
    ...findings,
  ];
}

/** The schema's method names must carry the manifest's identifier. */
function checkSchemaIdentifiers(
  { identifier, rules }: Manifest,
  schema: ExtensionSchema | undefined,
): FindingData[] {
  return [...(schema?.messages.values() ?? [])].flatMap(({ method, node }) => {
    const [, found] = /^(?:notifications\/)?([^/]+\.[^/]+\/[^/]+)\//.exec(method) ?? [];
    // A schema may also hold the messages of another vendor's extension.
    if (!found || !identifier || found === identifier || !areAlike(found, identifier)) return [];
    const [{ file, pointer } = node] = propertyAt([node], "method");
    const problem = { message: identifierMessages.inSchema(found, identifier, { method }) };
    const place = { file: file.source.name, ...file.json.locate(`${pointer}/const`) };
    return toFindings(identifierMismatch, problem, place, rules);
  });
}

/** So must the generated types. */
export function checkIdentifiers(
  project: Project,
  schema: ExtensionSchema | undefined,
): FindingData[] {
  const { identifier, rules } = project.manifest;
  const inCode = languagesOf(project).flatMap((language) => {
    const found = language.findIdentifier(project);
    if (!found || found.identifier === identifier) return [];
    const problem = { message: identifierMessages.inTypes(found.identifier, identifier) };
    return toFindings(identifierMismatch, problem, found.place, rules);
  });
  return [...checkSchemaIdentifiers(project.manifest, schema), ...inCode];
}
