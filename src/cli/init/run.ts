import { resolve } from "node:path";
import { count } from "../../base/count.js";
import { pathFrom } from "../../base/paths.js";
import { type InitResult, init, survey } from "../../commands/init/index.js";
import type { RepositorySurvey } from "../../commands/init/survey.js";
import { gitCommand } from "../../project/git/repository.js";
import { ADOPTED_TOOL } from "../../project/vendored-tool.js";
import { printable } from "../../report/printable.js";
import { printChanges, printNotes } from "../print-changes.js";
import type { Session } from "../session.js";
import { writeOptions } from "../write-options.js";
import { choose } from "./choose.js";
import { type AnswerFlags, applyIds, settle } from "./questions.js";

interface InitFlags extends AnswerFlags {
  id?: string[];
  spec?: string[];
  part?: string[];
  schema?: string[];
  workflow: boolean;
  checks?: boolean;
  dryRun?: boolean;
}

const MAX_LISTED = 12;

export async function runInit(session: Session, flags: InitFlags): Promise<void> {
  const { cwd } = session;
  const { workflow, dryRun } = flags;
  const fromHere = (path: string) => pathFrom(cwd, resolve(cwd, path));
  const given = {
    spec: flags.spec?.map(fromHere),
    part: flags.part?.map(fromHere),
    schema: flags.schema?.map(fromHere),
  };
  const found = await survey(cwd, given, (undecided) => choose(session, undecided, asTyped(flags)));
  applyIds(found.extensions, flags.id ?? []);
  printSurvey(session, found);
  const decisions = await settle(session, found.extensions, flags);
  const result = await init({
    ...writeOptions(session, { dryRun }),
    survey: found,
    workflow,
    checks: flags.checks,
  });
  const changes = result.changes.map((change) => ({
    ...change,
    path: fromHere(resolve(found.top, change.path)),
  }));
  printChanges(session, dryRun ? "Would write:" : "Wrote:", changes, dryRun);
  printNotes(session, [...decisions, ...describeRecords(result), ...result.notes]);
  if (dryRun) return;
  const ignored = result.ignored.map((path) => fromHere(resolve(found.top, path)));
  const add = [
    "git ignores some of these files. Add them all the same:",
    gitCommand("add", "--force", ...ignored),
  ];
  if (ignored.length > 0) printNotes(session, add);
  printNotes(
    session,
    workflow
      ? [
          "Commit these files, and every pull request is checked for changes to what is guarded. Without the tool installed, anyone can run:",
          `  npx --package ./${ADOPTED_TOOL} mcp-extension check`,
        ]
      : ["Commit the manifest, and run `mcp-extension lint` and `mcp-extension check` in CI."],
  );
}

/** The flags that a command for one candidate has to repeat. */
function asTyped(flags: InitFlags): Record<string, unknown> {
  const { yes, id, schema, ignoreUnknownKeys, draft, checks, workflow, dryRun } = flags;
  return {
    ...{ yes, id, schema, ignoreUnknownKeys, draft, checks, dryRun },
    noIgnoreUnknownKeys: ignoreUnknownKeys === false,
    noDraft: draft === false,
    noWorkflow: !workflow,
  };
}

function printSurvey(
  { print, colors }: Session,
  { extensions, closedSeps, unguarded, unread }: RepositorySurvey,
): void {
  for (const { name, entry, releases, hasDraft } of extensions) {
    print(`Guarded: ${colors.bold(name)}`);
    const rows = {
      identifier: entry.identifier ?? "none stated",
      stage: entry.stage,
      spec: entry.spec ?? "none",
      schema: entry.schema ?? "none",
      source: entry.schemaSource,
      versions: [...releases, ...(hasDraft ? ["draft"] : [])].join(", "),
      SEPs: entry.seps,
    };
    for (const [label, value] of Object.entries(rows)) {
      for (const [index, line] of [value || []].flat().entries())
        print(`  ${colors.dim((index === 0 ? label : "").padEnd(10))}  ${printable(line)}`);
    }
    print();
  }
  const list = (title: string, paths: readonly string[]) => {
    const lines = paths.slice(0, MAX_LISTED).map((path) => `  ${printable(path)}`);
    if (paths.length > MAX_LISTED) lines.push(`  and ${paths.length - MAX_LISTED} more`);
    if (paths.length > 0) print([title, ...lines, ""].join("\n"));
  };
  list("Decided SEPs, which are not linted:", closedSeps);
  list(
    "Not guarded, though they have requirements or a schema (see --spec, --part and --schema):",
    unguarded,
  );
  list("Not searched, because they cannot be read:", unread);
}

function describeRecords({ extensions }: InitResult): string[] {
  return Object.entries(extensions).flatMap(([name, { aheadOf, lintBaseline = [] }]) => {
    const places = lintBaseline.reduce((sum, entry) => sum + entry.count, 0);
    return [
      places > 0 &&
        `${name}: lint has findings in ${count(places, "place")}. They are its baseline, and only new ones fail. See them with \`lint --no-baseline\`.`,
      aheadOf &&
        `${name}: the draft already breaks release ${aheadOf}, so until the next release each change is compared with the draft before it. See the breaks with \`check --against ${aheadOf}\`.`,
    ].flatMap((note) => note || []);
  });
}
