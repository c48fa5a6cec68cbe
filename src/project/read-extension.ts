import { readSourceIfPresent } from "../base/disk.js";
import type { Edits } from "../base/edits.js";
import type { Source } from "../base/source.js";
import { Extension } from "../extension/extension.js";
import type { Manifest } from "./manifest.js";
import { DRAFT, type Project, schemaPath, specPath, type Version } from "./project.js";

/** Opens a file by its path from the project's root, on disk or in a commit. */
export type Open = (path: string) => Source | undefined;

export function readExtension(manifest: Manifest, version: Version, open: Open): Extension {
  const { identifier } = manifest;
  return new Extension(
    { spec: open(specPath(manifest, version)), schema: open(schemaPath(version)) },
    version === DRAFT ? { identifier } : { fallbackIdentifier: identifier },
  );
}

export function readRelease({ root, manifest }: Project, date: Version): Extension {
  return readExtension(manifest, date, (path) => readSourceIfPresent(path, root));
}

/** The draft as it will be once `edits` are written. Throws if its spec or schema is missing. */
export function readDraft({ root, manifest }: Project, edits: Edits): Extension {
  const open = (path: string): Source => ({
    name: path,
    text: edits.read(path),
    openRelative(relative) {
      const neighbour = readSourceIfPresent(path, root)?.openRelative?.(relative);
      return neighbour && open(neighbour.name);
    },
  });
  return readExtension(manifest, DRAFT, open);
}
