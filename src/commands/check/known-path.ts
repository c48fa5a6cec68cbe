import type { Edition } from "../../project/editions.js";
import { PARTS } from "../../project/layout.js";
import type { Layout } from "../../project/manifest.js";
import { isSpecPath } from "../../project/spec-paths.js";

/**
 * The path in `layout` of the file that a finding names in one of `editions`, the newest first.
 * A file that is only referred to goes by the main file.
 */
export function knownPathOf(name: string, layout: Layout, editions: readonly Edition[]): string {
  // The name of a file in a commit starts with the revision and the project's folder.
  const whole = `/${name.replace(":", "/")}/`;
  const matches = editions.flatMap(({ layout: own }) =>
    ([...PARTS, "specFolders"] as const).flatMap((part) =>
      own[part].flatMap((path, index) => {
        const start = whole.indexOf(`/${path}/`);
        const below = whole.slice(start + path.length + 1, -1);
        if (start < 0 || (below && !(part === "specFolders" && isSpecPath(name)))) return [];
        const isAligned = !layout[part].includes(path) && layout[part].length === own[part].length;
        return { start, below, path: isAligned ? layout[part][index] : path };
      }),
    ),
  );
  const [best] = matches.sort((a, b) => a.start - b.start || a.below.length - b.below.length);
  if (best) return best.path + best.below;
  const source = name.endsWith(".ts") ? layout.schemaSource : [];
  return (isSpecPath(name) ? layout.spec : [...source, ...layout.schema])[0] ?? name;
}
