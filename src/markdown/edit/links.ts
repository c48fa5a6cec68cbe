import { posix } from "node:path";
import GithubSlugger from "github-slugger";
import type { TextEdit } from "../../base/text-edits.js";
import type { Outline } from "../model.js";

/** The edits that pass each destination of a document through `change`. */
export function relink(
  { text, destinations }: Outline,
  change: (destination: string) => string,
): TextEdit[] {
  return destinations.flatMap(({ start, end }) => {
    const written = text.slice(start, end);
    const changed = change(written);
    return changed === written ? [] : { start, end, text: changed };
  });
}

/** The path of a destination, and the query and fragment after it. A web address has no path. */
export function splitDestination(destination: string): [path: string, rest: string] {
  const [path = ""] = /^(?!\/\/|[a-z][a-z0-9+.-]*:)[^#?]*/i.exec(destination) ?? [];
  return [path, destination.slice(path.length)];
}

/** The destination that reaches, from the folder `to`, what `destination` reached from `from`. */
export function moveDestination(destination: string, from: string, to: string): string {
  const [path, rest] = splitDestination(destination);
  if (!path || path.startsWith("/")) return destination;
  // A deep root keeps the links that lead out of the project, as in a monorepo.
  const root = "/root".repeat(path.split("/").length);
  const moved = posix.relative(posix.join(root, to), posix.join(root, from, path)) || ".";
  return `${moved}${path.endsWith("/") ? "/" : ""}${rest}`;
}

/** The anchor that GitHub gives each of a document's headings. */
export function anchorsOf<Entry extends { title: string }>(
  headings: readonly Entry[],
): Map<Entry, string> {
  const slugger = new GithubSlugger();
  return new Map(headings.map((heading) => [heading, slugger.slug(heading.title)]));
}
