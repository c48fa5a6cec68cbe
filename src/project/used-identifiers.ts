import { posix } from "node:path";
import { pathFrom } from "../base/paths.js";
import type { Extension } from "../extension/extension.js";
import { generationOf } from "../mcp/identifier.js";
import type { Edition } from "./editions.js";
import type { Past } from "./history.js";
import { MANIFEST_FILE } from "./manifest.js";

/** How the heading starts under which `bump` records a move. */
export const MIGRATION_TITLE = "Migrating from";

/** Whether an edition has the identifier, has migrated from it, or has a later one of its family. */
export function isUsedBy(editions: readonly Edition[], identifier: string): boolean {
  const wanted = generationOf(identifier);
  return editions.some(({ extension }) => {
    const { family, number } = generationOf(extension.identifier);
    return (
      (family === wanted.family && number >= wanted.number) || migratesFrom(extension, identifier)
    );
  });
}

/** Whether the spec has the section that `bump` writes on leaving the identifier. */
export function migratesFrom({ files: { spec = [] } }: Extension, identifier: string): boolean {
  return spec.some(({ text }) => text.includes(`# ${MIGRATION_TITLE} \`${identifier}\``));
}

/** Whether the manifest had the identifier at some time up to the starting point. */
export function wasCommitted(root: string, { commit }: Past, identifier: string): boolean {
  const { repository, id } = commit;
  const manifest = posix.join(pathFrom(repository.root, root), MANIFEST_FILE);
  const search = ["log", "-1", "--format=%H", `-S${JSON.stringify(identifier)}`, id];
  return Boolean(repository.find(["--literal-pathspecs", ...search, "--", manifest]));
}
