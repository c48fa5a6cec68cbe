import type { Repair } from "../../lint/fix.js";
import type { Finding } from "../../report/finding.js";
import { printable } from "../../report/printable.js";
import { defineCommand } from "../command.js";
import { exitCodeOf } from "../exit-code.js";
import { formatOption, printReport } from "../print-report.js";
import { colors, print } from "../terminal.js";

export const lint = defineCommand({
  usage: "lint [paths]",
  summary: "Check specs and SEPs, or the whole project",
  options: (parser) =>
    parser
      // Where a repeated flag keeps its last value, so does a variadic positional. The rest is in `_`.
      .positional("paths", {
        type: "string",
        describe: "One or more files, folders or quoted globs",
      })
      .strict(false)
      .strictOptions()
      .options({
        schema: {
          type: "string",
          requiresArg: true,
          describe: "Compare the documents with this JSON Schema",
        },
        fix: { type: "boolean", describe: "Mend what has exactly one right repair" },
        "dry-run": {
          type: "boolean",
          implies: "fix",
          describe: "With --fix: show the changes, and write nothing",
        },
        strict: { type: "boolean", describe: "Fail on warnings too" },
        format: formatOption,
      }),
  async run({ paths: first, _: rest, schema, fix, dryRun, strict, format }) {
    const paths = [...(first === undefined ? [] : [first]), ...rest.map(String)];
    const [{ findTargets }, { readSource }] = await Promise.all([
      import("../../commands/lint/targets.js"),
      import("../../base/disk.js"),
    ]);
    const targets = await findTargets(paths, schema === undefined ? undefined : readSource(schema));

    const repairs = fix
      ? targets.flatMap((target) => target.repair()).filter(({ before, after }) => before !== after)
      : [];
    if (repairs.length > 0 && !dryRun) {
      const { writeFiles } = await import("../../base/write-files.js");
      writeFiles(
        ".",
        repairs.map(({ path, after }) => ({ path, content: after })),
      );
    }
    if (format === "text") repairs.forEach(printChanges);

    let findings: Finding[] = [];
    for (const target of targets) findings = findings.concat(await target.check());
    const note = fix ? describeRepairs(repairs, dryRun) : undefined;
    await printReport({ findings }, format, { command: "lint", note });
    return exitCodeOf({ findings }, { strict });
  },
});

/** No repair adds or removes a line, though copying the spec into a SEP can. */
function printChanges({ path, before, after }: Repair): void {
  const [oldLines = [], newLines = []] = [before, after].map((text) => text.split(/\r\n?|\n/));
  if (oldLines.length !== newLines.length) return;
  oldLines.forEach((line, index) => {
    if (line === newLines[index]) return;
    print(colors.bold(printable(`${path}:${index + 1}`)));
    print(colors.red(`  - ${printable(line.trim())}`));
    print(colors.green(`  + ${printable(newLines[index]?.trim() ?? "")}\n`));
  });
}

function describeRepairs(repairs: Repair[], dryRun = false): string {
  const count = repairs.reduce((sum, { mended }) => sum + mended, 0);
  if (count === 0) return "There was nothing to mend.";
  const files = repairs.map(({ path }) => path).join(", ");
  return `${dryRun ? "Would mend" : "Mended"} ${count} in ${files}.`;
}
