import { join, resolve } from "node:path";
import { list } from "tar/list";
import { readSourceIfPresent } from "../../base/disk.js";
import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { valueAt } from "../../base/json-pointer.js";
import { parseJson } from "../../base/json-text.js";
import { listFiles } from "../../base/list-files.js";
import { readOwnPackageJson } from "../../base/package-info.js";
import { pathFrom } from "../../base/paths.js";
import { readToolTarball, toolTarballPath } from "../../project/vendored-tool.js";
import { isNewer } from "../../project/versions.js";
import { findDependency, setInPackage } from "./package-json.js";

/** Makes the project's scripts run this version of the tool. Gives notes for the author. */
export function updateTool(edits: Edits): string[] {
  const { name, version } = readOwnPackageJson();
  const dependency = findDependency(edits, name);
  if (!dependency) return [];
  const { section, spec } = dependency;
  const tarball = spec.match(/^(?:file:|(?=[./]))(.*\.tgz)$/)?.[1];
  const current = tarball
    ? versionInTarball(resolve(edits.root, tarball))
    : installedVersion(edits.root, name);
  refuseNewerTool(current);

  const before = tarball && pathFrom(edits.root, resolve(edits.root, tarball));
  const isCurrent = current === version;
  const inUse = isCurrent ? before : toolTarballPath();
  for (const path of listFiles(edits.root, "vendor")) {
    const isTool = path === before || new RegExp(`^vendor/${name}-\\d.*\\.tgz$`).test(path);
    if (isTool && path !== inUse) edits.remove(path);
  }
  if (isCurrent) return [];

  edits.write(toolTarballPath(), readToolTarball("Run `upgrade` from the original."));
  setInPackage(edits, [section, name], `file:${toolTarballPath()}`);
  if (before?.startsWith("vendor/")) return [];
  return [
    `The project took the tool from ${spec}, which is not known to be version ${version}, so it now has a copy in vendor/. To use your own source again, install ${version} from it and delete that copy.`,
  ];
}

export function refuseNewerTool(current: string | undefined): void {
  const { name, version } = readOwnPackageJson();
  if (!current || !isNewer(current, version)) return;
  throw new InputError(
    `The project has ${name} ${current}, and this is ${version}. Run \`upgrade\` from version ${current} or later.`,
  );
}

/** A file's name proves nothing: the tarball may have been replaced by hand. */
export function versionInTarball(file: string): string | undefined {
  const chunks: Buffer[] = [];
  try {
    list(
      { file, sync: true, onReadEntry: (entry) => entry.on("data", (chunk) => chunks.push(chunk)) },
      ["package/package.json"],
    );
    return String(JSON.parse(Buffer.concat(chunks).toString()).version);
  } catch {
    // A missing or damaged tarball is replaced like an old one.
    return undefined;
  }
}

function installedVersion(root: string, name: string): string | undefined {
  const source = readSourceIfPresent(join("node_modules", name, "package.json"), root);
  return source && String(valueAt(parseJson(source).value, "/version"));
}
