import type { Finding, Place, Report } from "../finding.js";
import type { RuleInfo } from "../rule.js";
import type { ReportContext } from "./context.js";
import { linesOf } from "./details.js";
import { printableJson } from "./json.js";

const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

export interface SarifTool {
  name: string;
  version: string;
  rules: readonly RuleInfo[];
}

/** SARIF 2.1.0. File names must be relative to the repository's root, with forward slashes. */
export function formatSarif(
  { findings, compared }: Report,
  context: ReportContext,
  tool: SarifTool,
): string {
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
        properties: {
          baseline: context.baseline,
          note: context.note,
          compared,
          ...context.properties,
        },
      },
    ],
  });
}

function describeRule({ id, severity, summary, reason, source }: RuleInfo): object {
  return {
    id,
    shortDescription: sarifText(summary),
    fullDescription: sarifText(reason),
    help: sarifText(`${reason} See ${source.title}.`),
    helpUri: source.url,
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

function describeResult(finding: Finding, ruleIndex: number): object {
  const { file, also, id, change, definition, pointer, reaches, witness, section, quotes } =
    finding;
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: LEVELS[finding.severity],
    message: sarifText(linesOf(finding).join("\n")),
    locations: file === undefined ? undefined : [{ physicalLocation: locate(finding) }],
    relatedLocations: also?.map((place, index) => ({
      id: index,
      physicalLocation: locate({ ...place, file: place.file ?? file }),
      message: place.section === undefined ? undefined : sarifText(place.section),
    })),
    partialFingerprints: change === undefined ? undefined : { "change/v1": change },
    properties: { id, definition, pointer, reaches, witness, section, quotes },
  };
}

function locate({ file, line, column }: Place): object | undefined {
  if (file === undefined) return undefined;
  const region = line === undefined ? undefined : { startLine: line, startColumn: column };
  return { artifactLocation: { uri: uriOf(file) }, region };
}

/** In SARIF, `{0}` is a placeholder (section 3.11.5) and `[text](target)` a link (3.11.6). */
function sarifText(text: string): { text: string } {
  return {
    text: text
      .replace(/[{}]/g, "$&$&")
      .replace(/\\*\](?=\()/g, (end) => `${end.slice(0, -1).repeat(2)}\\]`),
  };
}

function uriOf(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
