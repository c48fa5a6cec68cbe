import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { Edits, type FileChange } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { pathFrom } from "../../base/paths.js";
import type { WriteOptions } from "../../base/transaction.js";
import { startAllChecks } from "../../emit/documents/checks/update.js";
import { Templates } from "../../emit/templates/templates.js";
import { baselineOf } from "../../lint/baseline.js";
import { planBetween } from "../../project/baselines.js";
import { editFolders } from "../../project/edit-project.js";
import { editionsOnDisk, hasFiles } from "../../project/editions.js";
import { Repository } from "../../project/git/repository.js";
import { isIgnored } from "../../project/git/tracking.js";
import {
  type AdoptedEntry,
  FORMAT_VERSION,
  fromEntry,
  MANIFEST_FILE,
} from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { ADOPTED_TOOL, BESIDE_ADOPTED_TOOL, readToolTarball } from "../../project/vendored-tool.js";
import { runComparisons } from "../check/candidates.js";
import { lintFiles } from "../lint/project.js";
import type { RepositorySurvey } from "./survey.js";

export { survey } from "./survey.js";

export interface InitOptions extends WriteOptions {
  /** With the user's answers in its entries. */
  survey: RepositorySurvey;
  workflow: boolean;
  checks?: boolean;
}

export interface InitResult {
  /** By their paths from the top of the repository. */
  changes: FileChange[];
  /** The manifest's entries, by name. */
  extensions: Record<string, AdoptedEntry>;
  /** Written files that git would not add. */
  ignored: string[];
  notes: string[];
}

/** Writes the manifest, the workflow and the copy of the tool that it runs. No file is changed. */
export async function init(options: InitOptions): Promise<InitResult> {
  const { root, top } = options.survey;
  const extensions: InitResult["extensions"] = {};
  const checks = new Edits(root);
  const notes: string[] = [];
  for (const { name, entry } of options.survey.extensions) {
    const project = { root, manifest: fromEntry(name, entry) };
    if (options.checks) notes.push(...startAllChecks([project], checks));
    const baseline = baselineOf(lintFiles(project));
    extensions[name] = {
      ...entry,
      aheadOf: await findBrokenRelease(project),
      lintBaseline: baseline.length > 0 ? baseline : undefined,
    };
  }

  const folder = pathFrom(top, root);
  const manifest = `${JSON.stringify({ formatVersion: FORMAT_VERSION, extensions }, null, 2)}\n`;
  const newChecks = checks.changes().filter(({ action }) => action === "create");
  const files = {
    ...Object.fromEntries(
      newChecks.map(({ path }) => [posix.join(folder, path), checks.read(path)]),
    ),
    [posix.join(folder, MANIFEST_FILE)]: manifest,
    ...(options.workflow && workflowFiles(folder)),
  };
  const changes = await editFolders([top], options, async (write) => {
    const taken = Object.keys(files).filter((path) => existsSync(join(top, path)));
    if (taken.length > 0) {
      throw new InputError(
        `\`init\` changes no file, and there is already ${taken.join(", ")}. Move it away, or pass --no-workflow.`,
      );
    }
    const edits = new Edits(top);
    for (const [path, content] of Object.entries(files)) edits.write(path, content);
    const planned = edits.changes();
    await write(top, planned);
    return planned;
  });
  const repository = new Repository(top);
  const ignored = options.dryRun
    ? []
    : Object.keys(files).filter((path) => isIgnored(repository, join(top, path)));
  return { changes, extensions, ignored, notes };
}

/** The newest release, if the draft breaks it already. No later change can be blamed for that. */
async function findBrokenRelease(project: Project): Promise<string | undefined> {
  const { draft, releases } = editionsOnDisk(project);
  const release = releases.findLast(
    ({ extension }) => extension.identifier === draft.extension.identifier,
  );
  if (!release || !hasFiles(draft)) return undefined;
  const { findings } = (await runComparisons(project.manifest, planBetween(release, draft))).draft;
  return findings.some(({ severity }) => severity === "error") ? release.version : undefined;
}

function workflowFiles(folder: string): Record<string, string | Uint8Array> {
  if (folder.includes("${{")) {
    throw new InputError(
      `A workflow would read the name of ${folder} as an expression. Pass --no-workflow.`,
    );
  }
  const tool = posix.join(folder, ADOPTED_TOOL);
  const name = ["mcp-extension", ...(folder.match(/\w+/g) ?? [])].join("-");
  return {
    [`.github/workflows/${name}.yml`]: new Templates(["documents/adopted"], {
      folder,
      tool: ADOPTED_TOOL,
    }).render("workflow.yml"),
    [tool]: readToolTarball("Run the original, or pass --no-workflow."),
    ...Object.fromEntries(
      Object.entries(BESIDE_ADOPTED_TOOL).map(([path, text]) => [posix.join(folder, path), text]),
    ),
  };
}
