import type { Severity } from "./finding.js";

/** What `explain`, the rule reference and SARIF say about a rule. */
export interface RuleInfo {
  id: string;
  severity: Severity;
  /** One line. */
  summary: string;
  /** Why it matters. */
  reason: string;
  /** Where MCP or an RFC asks for it. */
  source: { title: string; url: string };
  /** The tests run these: `bad` gives the rule's finding and `good` does not. */
  example: {
    language: "markdown" | "json" | "yaml";
    /** Comparison rules: the old version, which `bad` and `good` each replace. */
    before?: string;
    bad: string;
    good: string;
    /** The names of the two files, where the rule depends on them. */
    files?: { bad: string; good: string };
    /** The schema that both are checked against. */
    schema?: string;
    /** The TypeScript that both are generated from. */
    schemaSource?: string;
    /** The checks file that both are held to. */
    checks?: string;
  };
}
