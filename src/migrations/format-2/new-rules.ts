import { ifReadable } from "../../base/errors.js";
import { setMember } from "../../base/json-edit.js";
import { baselineOf, mergeEntries } from "../../lint/baseline.js";
import { MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import type { MigrationContext } from "../migration.js";

const RULES_OF_FORMAT_2 = `
  bcp14-missing checks-invalid compatibility-missing dead-anchor dead-link dead-reference
  error-code-meaning error-code-range error-code-stale example-invalid example-revision
  example-table-mismatch fallback-missing fence-unclosed field-mismatch identifier-format
  identifier-mismatch identifier-missing json-syntax jsonrpc-shape keyword-case
  keyword-informative keyword-lowercase keyword-split keyword-unknown marker-broken
  meta-key-format meta-key-prefix method-mismatch method-pattern name-unavailable
  negotiation-placement negotiation-revision placeholder prefix-order refusal-code
  requirement-untraced requirements-missing reserved-prefix row-stale schema-accepts-anything
  schema-accepts-nothing schema-closed-object schema-declaration schema-invalid
  schema-keyword-idle schema-keyword-unknown schema-required-unknown schema-sample-invalid
  section-number security-missing sep-extensions-track sep-file-name sep-header sep-sections
  sep-status sep-title settings-not-object spec-schema-mismatch unknown-rule`;

/** An adopted repository passed with the rules of its time, so what later ones find is already there. */
export function baselineNewRules({ project, edits, lint }: MigrationContext): string[] {
  const { name, lintBaseline } = project.manifest;
  if (!lintBaseline) return [];
  const known = new Set(RULES_OF_FORMAT_2.split(/\s+/));
  const findings = ifReadable(() => lint(project)).flat();
  const covered = new Set(lintBaseline.map(({ rule }) => rule));
  const added = baselineOf(findings.filter(({ rule }) => !known.has(rule) && !covered.has(rule)));
  if (added.length === 0) return [];
  const path = memberPath(project.manifest, "lintBaseline");
  const baseline = mergeEntries([...lintBaseline, ...added]);
  edits.update(MANIFEST_FILE, (text) => setMember(text, path, baseline));
  const rules = [...new Set(added.map(({ rule }) => rule))].join(", ");
  return [
    `The lint baseline of ${name} now covers what new rules find (${rules}). \`mcp-extension lint --no-baseline\` shows it.`,
  ];
}
