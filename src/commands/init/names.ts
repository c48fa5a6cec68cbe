import { basename, posix } from "node:path";
import { splitIdentifier } from "../../mcp/identifier.js";
import { VERSION } from "../../project/manifest.js";
import { type FoundSpec, isInLayout } from "./specs.js";

/** MCP's layout names a spec's file for the extension. Elsewhere, the identifier is the better source. */
export function nameFor({ paths: [path], identifier = "" }: FoundSpec, root: string): string {
  const stated = splitIdentifier(identifier)?.name;
  if (stated && !isInLayout(path)) return slug(stated);
  const own = posix
    .basename(path.replace(`/${VERSION}`, ""))
    .replace(/(?:[._-]spec(?:ification)?)?\.(?:mdx?|markdown)$/i, "");
  const isGeneric =
    /^(?:specs?|specifications?|docs?|index|readme|extension|protocol|\{version\}|\d+-.*|sep-.*)$/i.test(
      own,
    );
  const folder = posix.basename(
    posix.dirname(path.replace(/\/(?:specs?|specifications?)\/.*/i, "/spec")),
  );
  const fallback = /^(?:\.|specs?|specifications?|docs?|seps|\{version\})$/i.test(folder)
    ? basename(root)
    : folder;
  return slug(isGeneric ? (stated ?? fallback) : own);
}

export function slug(name: string): string {
  const bare = name.replace(/^(?:experimental-)?(?:mcp-)?ext-/, "");
  return bare.replace(/[^\w.-]+/g, "-").replace(/^[.-]+|-+$/g, "") || "extension";
}

export function distinctNames(names: readonly string[]): string[] {
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier > 0 ? `${name}-${earlier + 1}` : name;
  });
}
