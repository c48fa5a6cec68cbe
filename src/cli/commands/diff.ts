import { InputError } from "../../base/errors.js";
import type { Source } from "../../base/source.js";
import { defineCommand } from "../command.js";
import { exitCodeOf } from "../exit-code.js";
import { formatOption, printReport } from "../print-report.js";

export const diff = defineCommand({
  usage: "diff <old> <new>",
  summary: "Compare two schemas or two specs",
  options: (parser) =>
    parser
      .positional("old", { type: "string", demandOption: true, describe: "A path, or REV:path" })
      .positional("new", { type: "string", demandOption: true, describe: "A path, or REV:path" })
      .option("format", formatOption),

  async run(args) {
    const { openArgument } = await import("../../project/git/open-argument.js");
    const old = await openArgument(args.old, process.cwd());
    const now = await openArgument(args.new, process.cwd());
    const [oldKind, newKind] = [kindOf(old.source), kindOf(now.source)];
    if (oldKind !== newKind) {
      throw new InputError(
        `${args.old} is a ${oldKind} and ${args.new} is a ${newKind}. Give two schemas or two specs.`,
      );
    }
    const compare =
      newKind === "schema"
        ? (await import("../../schema/diff.js")).diffSchemaSources
        : (await import("../../compare/requirements/diff.js")).diffSpecSources;
    const report = await compare(old.source, now.source);
    await printReport(report, args.format, {
      command: "diff",
      pathInWorkingTree: (name) => now.pathInWorkingTree?.(name) ?? old.pathInWorkingTree?.(name),
    });
    return exitCodeOf(report);
  },
});

function kindOf({ name, text }: Source): "schema" | "spec" {
  if (/\.(?:mdx?|markdown)$/i.test(name)) return "spec";
  if (/\.json$/i.test(name) || /^\s*(?:\{(?!\/\*)|(?:true|false)\s*$)/.test(text)) return "schema";
  // Read as Markdown, two YAML schemas or source files would have no requirements, and pass.
  if (
    /\.(?:ya?ml|[cm]?[jt]sx?|py|toml|xml|html?|pdf|json[c5l])$/i.test(name) ||
    !/^(?:#{1,6} |={3})|\b(?:MUST|SHALL|SHOULD|MAY)\b/m.test(text)
  ) {
    throw new InputError(`${name} is neither a JSON Schema in JSON nor a spec in Markdown.`);
  }
  return "spec";
}
