import { resolve } from "node:path";
import { readOwnPackageJson } from "../base/package-info.js";
import { findRepositoryRoot, pathFrom } from "../base/paths.js";
import type { Place, Report } from "../report/finding.js";
import type { ReportContext } from "../report/formats/context.js";
import { formatText } from "../report/formats/text.js";
import type { Format } from "./flags.js";
import type { Session } from "./session.js";

export interface PrintOptions extends ReportContext {
  /** The folder that the findings' file names are relative to, if not the working folder. */
  root?: string;
  /** For a name of the form `REV:path`, the absolute path that the file has in the working tree. */
  pathInWorkingTree?(name: string): string | undefined;
}

/** Prints the report, and nothing else, on stdout. */
export async function printReport(
  session: Session,
  report: Report,
  format: Format,
  options: PrintOptions,
): Promise<void> {
  const located = locateFiles(session, report, format, options);
  if (options.preface) session.print(`${options.preface}\n`);
  if (format === "github") {
    const { annotationsOf, openingOf } = await import("../report/formats/github.js");
    for (const line of openingOf(located)) session.print(line);
    for (const annotation of annotationsOf(located)) session.printWorkflowCommand(annotation);
  }
  session.print(await render(session, located, format, options));
}

async function render(
  { colors }: Session,
  report: Report,
  format: Format,
  context: ReportContext,
): Promise<string> {
  switch (format) {
    case "text":
      return formatText(report, context, colors);
    case "json":
      return (await import("../report/formats/json.js")).formatJson(report, context);
    case "github":
      return (await import("../report/formats/github.js")).summarizeForGithub(report, context);
    case "markdown":
      return (await import("../report/formats/markdown.js")).formatMarkdown(report, context);
    case "sarif": {
      const { formatSarif } = await import("../report/formats/sarif.js");
      const { allRules } = await import("./catalogue.js");
      const { version } = readOwnPackageJson();
      return formatSarif(report, context, { name: "mcp-extension", version, rules: allRules });
    }
  }
}

/** A terminal opens paths from the working folder, and GitHub from the repository's root. */
function fileNamer(here: string, format: Format, { root, pathInWorkingTree }: PrintOptions) {
  if (format !== "github" && format !== "sarif") {
    return (name: string) =>
      root === undefined || pathInWorkingTree?.(name) ? name : pathFrom(here, resolve(root, name));
  }
  const top = findRepositoryRoot(here) ?? here;
  return (name: string) => pathFrom(top, pathInWorkingTree?.(name) ?? resolve(root ?? here, name));
}

/** The report with the file names that the reader of this format can open. */
export function locateFiles(
  { cwd }: Session,
  report: Report,
  format: Format,
  options: PrintOptions,
): Report {
  const rename = fileNamer(cwd, format, options);
  const move = <Located extends Place>(place: Located) =>
    place.file === undefined ? place : { ...place, file: rename(place.file) };
  const findings = report.findings.map((finding) => ({
    ...move(finding),
    also: finding.also?.map(move),
  }));
  return { ...report, findings };
}
