import type { Finding, Report } from "../finding.js";
import type { RuleInfo } from "../rule.js";
import { linesOf, type ReportContext } from "./context.js";
import { printableJson } from "./json.js";

const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

export interface SarifTool {
  name: string;
  version: string;
  rules: readonly RuleInfo[];
}

/** SARIF 2.1.0. File names must be relative to the repository's root, with forward slashes. */
export function formatSarif({ findings }: Report, context: ReportContext, tool: SarifTool): string {
  const ruleIds = [...new Set(findings.map(({ rule }) => rule))];
  const rules = ruleIds.map((id) => {
    const rule = tool.rules.find((candidate) => candidate.id === id);
    return rule ? describeRule(rule) : { id };
  });
  return printableJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: tool.name, version: tool.version, rules } },
        // Code scanning keeps one set of alerts per id, so `check` does not close those of `lint`.
        automationDetails: { id: `${tool.name}/${context.command}/` },
        columnKind: "utf16CodeUnits",
        results: findings.map((finding) => describeResult(finding, ruleIds.indexOf(finding.rule))),
        properties: { baseline: context.baseline, note: context.note },
      },
    ],
  });
}

function describeRule({ id, severity, summary, reason, source }: RuleInfo): object {
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: reason },
    help: { text: `${reason} See ${source.title}.` },
    helpUri: source.url,
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

function describeResult(finding: Finding, ruleIndex: number): object {
  const { file, line, column, change, definition, pointer, reaches, witness, section, quotes } =
    finding;
  const region = line === undefined ? undefined : { startLine: line, startColumn: column };
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: LEVELS[finding.severity],
    // Viewers turn `[text](target)` in a plain message into a link, unless its brackets are escaped.
    message: {
      text: linesOf(finding)
        .join("\n")
        .replace(/\\*\](?=\()/g, (end) => `${end.slice(0, -1).repeat(2)}\\]`),
    },
    locations:
      file === undefined
        ? undefined
        : [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region } }],
    partialFingerprints: change === undefined ? undefined : { "change/v1": change },
    properties: { definition, pointer, reaches, witness, section, quotes },
  };
}

function uriOf(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
