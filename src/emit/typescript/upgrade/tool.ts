import { join, resolve } from "node:path";
import { readSourceIfPresent } from "../../../base/disk.js";
import type { Edits } from "../../../base/edits.js";
import { valueAt } from "../../../base/json-pointer.js";
import { parseJson } from "../../../base/json-text.js";
import { listFiles } from "../../../base/list-files.js";
import { readOwnPackageJson } from "../../../base/package-info.js";
import { pathFrom } from "../../../base/paths.js";
import { refuseNewerTool, versionInTarball } from "../../../project/tool-version.js";
import { readToolTarball, toolTarballPath } from "../../../project/vendored-tool.js";
import { PACKAGE_FILE } from "../package-json.js";
import { findDependency, setInPackage } from "./dependencies.js";

/** Makes the project's scripts run this version of the tool. Gives notes for the author. */
export function updateTool(edits: Edits): string[] | undefined {
  if (edits.readIfPresent(PACKAGE_FILE) === undefined) return undefined;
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

function installedVersion(root: string, name: string): string | undefined {
  const source = readSourceIfPresent(join("node_modules", name, "package.json"), root);
  return source && String(valueAt(parseJson(source).value, "/version"));
}
