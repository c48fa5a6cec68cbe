import { InputError } from "../../base/errors.js";
import { hasKeyword } from "../../extension/prose/keywords.js";
import { type OpenedArgument, openArgument } from "../../project/git/open-argument.js";
import { isSpecPath } from "../../project/spec-paths.js";
import type { Report } from "../../report/finding.js";

export interface DiffOptions {
  cwd: string;
  /** Each is the path of a file or of a spec's folder, or git's `REV:path`. */
  old: string;
  new: string;
  /** Only the formats for programs show digests and each definition's facts, which take time. */
  isForProgram: boolean;
}

export interface DiffResult {
  report: Report;
  /** For a name of the form `REV:path`, the absolute path that the file has in the working tree. */
  pathInWorkingTree(name: string): string | undefined;
}

/** Compares two schemas or two specs, and loads only the engine for their kind. */
export async function diff(options: DiffOptions): Promise<DiffResult> {
  const old = await openArgument(options.old, options.cwd);
  const now = await openArgument(options.new, options.cwd);
  const [oldKind, newKind] = [kindOf(old, options.old), kindOf(now, options.new)];
  if (oldKind !== newKind) {
    throw new InputError(
      `${options.old} is a ${oldKind} and ${options.new} is a ${newKind}. Give two schemas or two specs.`,
    );
  }
  const [[oldFile], [newFile]] = [old.sources, now.sources];
  const digests = options.isForProgram ? undefined : "none";
  const report =
    newKind === "schema" && oldFile && newFile
      ? (await import("../../compare/schemas.js")).diffSchemaSources(oldFile, newFile, {
          digests,
          withoutFacts: !options.isForProgram,
        })
      : (await import("../../compare/requirements/diff.js")).diffSpecSources(
          old.sources,
          now.sources,
          { digests },
        );
  return {
    report,
    pathInWorkingTree: (name) => now.pathInWorkingTree?.(name) ?? old.pathInWorkingTree?.(name),
  };
}

function kindOf({ sources: [first] }: OpenedArgument, argument: string): "schema" | "spec" {
  if (!first) throw new InputError(`The folder ${argument} has no Markdown or MDX file.`);
  const { name, text } = first;
  if (isSpecPath(name)) return "spec";
  if (/\.(?:json|[cm]?ts)$/i.test(name) || /^\s*(?:\{(?!\/\*)|(?:true|false)\s*$)/.test(text))
    return "schema";
  // Read as Markdown, two YAML schemas or source files would have no requirements, and pass.
  if (
    /\.(?:ya?ml|[cm]?[jt]sx?|py|toml|xml|html?|pdf|json[c5l])$/i.test(name) ||
    !(/^(?:#{1,6} |={3})/m.test(text) || hasKeyword(text))
  ) {
    throw new InputError(
      `${name} is neither a schema in JSON or TypeScript nor a spec in Markdown.`,
    );
  }
  return "spec";
}
