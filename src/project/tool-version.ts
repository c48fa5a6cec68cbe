import { list } from "tar/list";
import { InputError } from "../base/errors.js";
import { readOwnPackageJson } from "../base/package-info.js";
import { isNewer } from "./versions.js";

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
