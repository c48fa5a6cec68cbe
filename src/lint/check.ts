import { locateIn } from "../base/positions.js";
import { titleOf } from "../extension/document/header.js";
import { countWhile, spanAround } from "../markdown/offset-map.js";
import type { Finding, Severity } from "../report/finding.js";
import type { Edit, Problem } from "../report/problem.js";
import type { RuleInfo } from "../report/rule.js";
import type { SpecRule } from "./rule.js";
import { lintRules, specRules } from "./rules/index.js";
import { describeUnknownRule, unknownRule } from "./rules/unknown-rule.js";
import { readSilences, type Silence } from "./silence.js";
import { readSpec, type Spec, type SpecContext } from "./spec.js";

const MAX_PROBLEMS_PER_RULE = 1000;

/** Severities by rule id. */
export type RuleSettings = Readonly<Record<string, Severity | "off">>;

export interface CheckOptions extends SpecContext {
  rules?: RuleSettings;
}

/** A finding, with what `--fix` and a project need to know about it. */
export interface Located {
  finding: Finding;
  at: Problem["at"];
  fix?: Edit;
  /** Whether it lies in a region that `generate` writes. */
  isGenerated: boolean;
}

/** Runs every rule over one document. */
export function checkSpec(text: string, options: CheckOptions): Located[] {
  const spec = readSpec(text, options);
  const top = titleOf(spec.document)?.start ?? 0;
  const locate = locateIn(text);
  return findProblems(spec)
    .map((found) => ({
      ...found,
      offset: found.problem.at === "document" ? top : found.problem.at,
    }))
    .sort((a, b) => a.offset - b.offset)
    .flatMap(({ rule, problem, offset }) => {
      const place = {
        ...(options.file === undefined ? {} : { file: options.file }),
        ...locate(offset),
      };
      const isGenerated = spanAround(spec.document.regions, offset) !== undefined;
      return toFindings(rule, problem, place, options.rules).map((finding) => ({
        finding,
        at: problem.at,
        fix: problem.fix,
        isGenerated,
      }));
    });
}

/** One finding, or none if the rule is off. */
export function toFindings(
  rule: RuleInfo,
  { message, hint, fix, severity: own }: Omit<Problem, "at">,
  place: Pick<Finding, "file" | "line" | "column" | "pointer">,
  settings: RuleSettings = {},
): Finding[] {
  const severity = settings[rule.id] ?? own ?? rule.severity;
  if (severity === "off") return [];
  return [{ rule: rule.id, severity, message, hint, ...place, ...(fix ? { fixable: true } : {}) }];
}

function findProblems(spec: Spec): Array<{ rule: RuleInfo; problem: Problem }> {
  const silences = readSilences(spec.document);
  const ids = lintRules.map(({ id }) => id);
  return [
    ...specRules.flatMap((rule) =>
      runRule(rule, spec, silences).map((problem) => ({ rule, problem })),
    ),
    ...silences
      .filter(({ rule }) => !ids.includes(rule))
      .map(({ rule, at }) => ({
        rule: unknownRule,
        problem: { ...describeUnknownRule(rule, ids), at },
      })),
  ];
}

function runRule(rule: SpecRule, spec: Spec, silences: Silence[]): Problem[] {
  const own = silences.filter((silence) => silence.rule === rule.id);
  const problems: Problem[] = [];
  for (const problem of rule.check(spec)) {
    if (isSilenced(problem.at, own)) continue;
    if (problems.length === MAX_PROBLEMS_PER_RULE - 1) {
      const message = `${problem.message} This rule stops here, at ${MAX_PROBLEMS_PER_RULE} findings in one file.`;
      return [...problems, { ...problem, message }];
    }
    problems.push(problem);
  }
  return problems;
}

/** What is missing from the whole document has no place, so a comment anywhere silences it. */
function isSilenced(at: Problem["at"], silences: Silence[]): boolean {
  if (at === "document") return silences.length > 0;
  const covering = silences[countWhile(silences, ({ start }) => start <= at) - 1];
  return covering !== undefined && at <= covering.end;
}
