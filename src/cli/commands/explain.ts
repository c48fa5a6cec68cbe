import { InputError } from "../../base/errors.js";
import type { RuleInfo } from "../../report/rule.js";
import { defineCommand } from "../command.js";

const WIDTH = 80;

export const explain = defineCommand({
  name: "explain",
  summary: "List the rules, or explain one",
  positionals: { rule: { help: "A rule's id" } },
  flags: {},
  async run({ colors, print }, { rule: id }) {
    const { allRules, examplesOf, ruleGroups } = await import("../catalogue.js");
    if (id === undefined) {
      const width = Math.max(...allRules.map((rule) => rule.id.length));
      for (const { title, rules } of ruleGroups) {
        print(colors.bold(title));
        for (const rule of rules)
          print(`  ${rule.id.padEnd(width)}  ${rule.severity.padEnd(7)}  ${rule.summary}`);
        print();
      }
      print("Run `mcp-extension explain RULE` for a rule's reason, source and examples.");
      return;
    }

    const rule = allRules.find((candidate) => candidate.id === id);
    if (!rule) throw new InputError(await describeUnknown(id, allRules));
    print(
      `${colors.bold(rule.id)} (${rule.severity})\n\n${wrap(rule.summary)}\n\n${wrap(rule.reason)}\n`,
    );
    print(`Source: ${rule.source.title}\n        ${rule.source.url}`);
    for (const { label, text } of examplesOf(rule))
      print(`\n${colors.bold(`${label}:`)}\n${text.replace(/^(?=.)/gm, "    ")}`);
  },
});

async function describeUnknown(id: string, rules: readonly RuleInfo[]): Promise<string> {
  const { isNearMiss } = await import("../../base/near-miss.js");
  const similar = rules
    .map((rule) => rule.id)
    .filter((known) => isNearMiss(id, known) || (id && known.includes(id)));
  const advice =
    similar.length > 0
      ? `Did you mean ${similar.join(" or ")}?`
      : "Run `mcp-extension explain` for the list.";
  return `There is no rule "${id}". ${advice}`;
}

function wrap(text: string): string {
  return text.replace(new RegExp(`(.{1,${WIDTH}})(?: +|$)`, "g"), "$1\n").trimEnd();
}
