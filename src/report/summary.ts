import { groupBy } from "../base/group-by.js";
import type { FindingData, Subject, Summary, SummaryGroup } from "./finding.js";
import { quote } from "./message.js";

const MAX_NAMES = 8;

const TITLES: Record<SummaryGroup, string> = {
  broken: "Broken",
  changed: "Changed",
  deprecated: "Deprecated",
  added: "Added",
  informative: "Informative",
};
const SUMMARY_GROUPS = Object.keys(TITLES) as SummaryGroup[];

/** These are about the files, and not about what has changed in them. */
const NO_CHANGE = /^(?:schema-fault|acceptance-stale)$/;
const IS_PART = /^(?:definition|field|variant|value|constant|requirement|section|file)$/;
const OF_TEXT = /^(?:prose|example|code-block)-changed$/;

/** Sorts the findings of a comparison by what they do to the extension. */
export function groupChanges(findings: readonly FindingData[]): Map<SummaryGroup, FindingData[]> {
  const additions = findings.flatMap(
    (each) => (each.rule === "schema-added" && each.subjects) || [],
  );
  const added = new Set(additions.flatMap(({ name }) => [name, name.replace(/^.*\./, "")]));
  // The text that comes with a new feature or field would only repeat its entry.
  const comesWithAddition = ({ rule, severity, section, quotes }: FindingData) =>
    section !== undefined &&
    severity === "info" &&
    (added.has(section) ||
      (rule === "requirement-added" &&
        quotes?.new?.match(/(?<=`)[^`\s]+(?=`)/g)?.some((name) => added.has(name))));
  return groupBy(
    findings.filter(
      (each) => !NO_CHANGE.test(each.rule) && (each.isAllowed || !comesWithAddition(each)),
    ),
    groupOf,
  );
}

function groupOf({ rule, severity, isAllowed, isInformative }: FindingData): SummaryGroup {
  if (severity === "error" || isAllowed) return "broken";
  if (severity === "warning") return "changed";
  if (rule === "schema-deprecated") return "deprecated";
  if (rule === "schema-added" || rule === "requirement-added") return "added";
  return isInformative || OF_TEXT.test(rule) ? "informative" : "changed";
}

/** Undefined if nothing has changed. */
export function summarize(findings: readonly FindingData[]): Summary | undefined {
  const groups = groupChanges(findings);
  return joinSummaries([...groups].map(([group, all]) => ({ [group]: all.flatMap(subjectsOf) })));
}

/** Each name stands once in a group, and not as changed or informative if it is in an earlier one. */
export function joinSummaries(summaries: ReadonlyArray<Partial<Summary>>): Summary | undefined {
  const listed = new Set<string>();
  const entries = SUMMARY_GROUPS.map((group) => {
    const isByName = group === "added" || group === "deprecated";
    const subjects = summaries.flatMap((summary) => summary[group] ?? []);
    const isFirst = ({ kind, name }: Summary["added"][number]) =>
      listed.size < listed.add(`${isByName && group} ${kind} ${name}`).size;
    return [group, subjects.filter(isFirst).map(({ kind, name }) => ({ kind, name }))];
  });
  return listed.size > 0 ? Object.fromEntries(entries) : undefined;
}

function subjectsOf({
  subjects,
  definition,
  section,
  file,
  message,
  rule,
  severity,
}: FindingData): Array<Pick<Subject, "kind" | "name">> {
  if (subjects) return subjects;
  if (definition === undefined && section) {
    return [
      {
        kind: rule === "requirement-added" && severity === "info" ? "requirement" : "section",
        name: section,
      },
    ];
  }
  if (definition === undefined) return [{ kind: "file", name: file ?? "spec" }];
  // A finding about a schema has the paths of the values that it changes.
  const [first] = message.args;
  const paths = Array.isArray(first) ? first : [];
  const [path = ""] = rule === "schema-edited" && paths.length > 1 ? [] : paths;
  return [
    path && path !== definition
      ? { kind: "field", name: path }
      : { kind: "definition", name: definition },
  ];
}

/** A title and a line of names for each group that has any. */
export function describeSummary(summary: Summary): Array<[title: string, names: string]> {
  return SUMMARY_GROUPS.flatMap((group) => {
    const subjects = summary[group];
    if (subjects.length === 0) return [];
    // Features come before their parts, since the line may be cut.
    const ranked = subjects.toSorted(
      (a, b) => Number(IS_PART.test(a.kind)) - Number(IS_PART.test(b.kind)),
    );
    const shown = ranked.length > MAX_NAMES + 1 ? ranked.slice(0, MAX_NAMES) : ranked;
    const rest = ranked.length - shown.length;
    return [
      [TITLES[group], `${shown.map(nameOf).join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`],
    ];
  });
}

function nameOf({ kind, name }: Summary["added"][number]): string {
  if (kind === "section") return `section "${name}"`;
  if (kind === "requirement") return `requirements in "${name}"`;
  if (name === "#") return "the schema's root";
  if (kind === "meta") return `\`_meta\` entry ${quote(name)}`;
  return kind === "field" || kind === "definition" || kind === "file"
    ? quote(name)
    : `${kind} ${quote(name)}`;
}
