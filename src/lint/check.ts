import { groupBy } from "../base/group-by.js";
import type { TextEdit } from "../base/text-edits.js";
import { titleOf } from "../extension/document/header.js";
import { countWhile, spanAround } from "../markdown/offset-map.js";
import type { FindingData, Severity } from "../report/finding.js";
import type { Problem } from "../report/problem.js";
import type { RuleInfo } from "../report/rule.js";
import { groupByCause } from "./causes.js";
import { joinDocuments, locateAmong, type SpecText, startsOf } from "./joined-files.js";
import type { FileRule } from "./rule.js";
import { blockRules, lintRules, specRules } from "./rules/index.js";
import { describeUnknownRule, unknownRule } from "./rules/unknown-rule.js";
import { readSilences, type Silence } from "./silence.js";
import { Spec, type SpecContext, type SpecPart } from "./spec.js";

const MAX_PROBLEMS_PER_RULE = 1000;

/** Severities by rule id. */
export type RuleSettings = Readonly<Record<string, Severity | "off">>;

export interface CheckOptions extends SpecContext {
  rules?: RuleSettings;
}

/** A finding, with what `--fix` and a project need to know about it. */
export interface SpecFinding {
  finding: FindingData;
  at: Problem["at"];
  /** The same for two findings of one rule with one cause, also in different documents. */
  cause: string;
  /** One for each of its places, or none. */
  edits: TextEdit[];
  /** Whether it lies in a region that `generate` writes. */
  isGenerated: boolean;
}

/** Runs every rule over one document. */
export function checkSpec(text: string, options: CheckOptions): SpecFinding[] {
  return checkSpecFiles([{ text, file: options.file, neighbours: options.neighbours }], options);
}

/** Runs every rule over the files of one spec, the main one first. */
export function checkSpecFiles(files: readonly SpecText[], options: CheckOptions): SpecFinding[] {
  const [main] = files;
  if (!main) return [];
  const { spec, parts } = readParts(main, files, options);
  const top = titleOf((parts[0] ?? spec).document)?.start ?? 0;
  const locate = locateAmong(files);
  const offsetOf = ({ at }: Problem) => (at === "document" ? top : at);
  const isInRegion = (problem: Problem) =>
    spanAround(spec.document.regions, offsetOf(problem)) !== undefined;

  const toSpecFindings = (rule: RuleInfo, group: [Problem, ...Problem[]]): SpecFinding[] => {
    const [first] = group;
    const [, ...others] = new Set(group.map(offsetOf));
    const fixes = new Map(group.map(({ fix }) => [fix?.start, fix]));
    const edits = fixes.has(undefined) ? [] : [...fixes.values()].flatMap((fix) => fix ?? []);
    const also = others.sort((a, b) => a - b).map(locate);
    const place = { ...locate(offsetOf(first)), ...(also.length > 0 ? { also } : {}) };
    return toFindings(rule, { ...first, fix: edits[0] }, place, options.rules).map((finding) => ({
      finding,
      at: first.at,
      cause: `${rule.id} ${first.cause ?? first.message.subjectKey}`,
      edits,
      isGenerated: isInRegion(first),
    }));
  };
  // What is generated has its cause elsewhere, so it is kept apart from what the author wrote.
  return findProblems(spec, parts)
    .flatMap(({ rule, problems }) =>
      [...groupBy(problems, isInRegion).values()]
        .flatMap((part) => groupByCause(part))
        .map((group) => ({ rule, group })),
    )
    .sort((a, b) => offsetOf(a.group[0]) - offsetOf(b.group[0]))
    .flatMap(({ rule, group }) => toSpecFindings(rule, group));
}

/** The spec as one text and, if it has several files, each of them alone. */
function readParts({ text, ...main }: SpecText, files: readonly SpecText[], context: SpecContext) {
  if (files.length === 1) return { spec: new Spec(text, { ...context, ...main }), parts: [] };
  const parts = files.map((each) => new Spec(each.text, each));
  const joined = joinDocuments(parts.map(({ document }) => document));
  return { spec: new Spec(joined, { ...context, file: main.file }), parts };
}

/** One finding, or none if the rule is off. */
export function toFindings(
  rule: RuleInfo,
  { message, fix, severity: own }: Omit<Problem, "at">,
  place: Pick<FindingData, "file" | "line" | "column" | "pointer" | "also">,
  settings: RuleSettings = {},
): FindingData[] {
  const severity = settings[rule.id] ?? own ?? rule.severity;
  if (severity === "off") return [];
  return [{ rule: rule.id, severity, message, ...place, ...(fix ? { fixable: true } : {}) }];
}

function findProblems(
  spec: Spec,
  parts: SpecPart[],
): Array<{ rule: RuleInfo; problems: Problem[] }> {
  const silences = readSilences(spec.document);
  const ids = lintRules.map(({ id }) => id);
  const unknown = silences
    .filter(({ rule }) => !ids.includes(rule))
    .map(({ rule, at }) => ({ at, message: describeUnknownRule(rule, ids) }));
  return [
    ...[...specRules, ...blockRules].map((rule) => ({
      rule,
      problems:
        rule.isPerFile && parts.length > 0
          ? runOnEach(rule, parts)
          : collect(rule, rule.check(spec), silences),
    })),
    { rule: unknownRule, problems: unknown },
  ];
}

function runOnEach(rule: FileRule, parts: SpecPart[]): Problem[] {
  const starts = startsOf(parts.map(({ document }) => document));
  return parts.flatMap((part, index) => {
    const shift = starts[index] ?? 0;
    const problems = collect(rule, rule.check(part), readSilences(part.document));
    return problems.map(({ at, cause, fix, ...rest }) => ({
      ...rest,
      at: at === "document" ? at : at + shift,
      cause: cause && index > 0 ? `${part.file} ${cause}` : cause,
      fix: fix && { ...fix, start: fix.start + shift, end: fix.end + shift },
    }));
  });
}

/** The problems that are not silenced, up to the limit. */
function collect(rule: RuleInfo, found: Iterable<Problem>, silences: Silence[]): Problem[] {
  const own = silences.filter((silence) => silence.rule === rule.id);
  const problems: Problem[] = [];
  for (const problem of found) {
    if (isSilenced(problem.at, own)) continue;
    if (problems.length === MAX_PROBLEMS_PER_RULE - 1) {
      const stop = `This rule stops here, at ${MAX_PROBLEMS_PER_RULE} findings in one file.`;
      const message = problem.message.followedBy(stop);
      // Places may be missing from a cause now, and so it cannot be fixed as a whole.
      const kept = problems.map((each) => (each.cause ? { ...each, fix: undefined } : each));
      return [...kept, { ...problem, message, cause: undefined, fix: undefined }];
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
