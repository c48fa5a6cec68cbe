import { codeBlockRules } from "../compare/code-blocks/rules.js";
import { requirementRules } from "../compare/requirements/rules.js";
import { checkRules, senderChanged, undeclaredDropped } from "../compare/rules.js";
import { constantChanged } from "../compare/typescript/rules.js";
import { lintRules } from "../lint/rules/index.js";
import type { RuleInfo } from "../report/rule.js";
import { schemaRules } from "../schema/rules.js";

export const ruleGroups: ReadonlyArray<{ title: string; rules: readonly RuleInfo[] }> = [
  { title: "Lint", rules: lintRules },
  { title: "Schema changes", rules: [...schemaRules, senderChanged, undeclaredDropped] },
  { title: "Spec changes", rules: [...requirementRules, ...codeBlockRules, constantChanged] },
  { title: "Releases and accepted findings", rules: checkRules },
];

/** Every rule that any command reports. */
export const allRules: readonly RuleInfo[] = ruleGroups.flatMap(({ rules }) => rules);

/** A rule's examples in reading order, as `explain` and the reference show them. */
export function examplesOf({
  example,
}: RuleInfo): Array<{ label: string; language: string; text: string }> {
  const { language, schema, schemaSource, checks, before, bad, good, files } = example;
  const named = (label: string, file?: string) => (file ? `${label}, as \`${file}\`` : label);
  return [
    ...(schema === undefined ? [] : [{ label: "With the schema", language: "json", text: schema }]),
    ...(schemaSource === undefined
      ? []
      : [{ label: "With the source", language: "typescript", text: schemaSource }]),
    ...(checks === undefined ? [] : [{ label: "With the checks", language: "yaml", text: checks }]),
    ...(before === undefined ? [] : [{ label: "Before", language, text: before }]),
    { label: named("Bad", files?.bad), language, text: bad },
    { label: named("Good", files?.good), language, text: good },
  ];
}
