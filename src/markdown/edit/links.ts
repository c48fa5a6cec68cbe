import { posix } from "node:path";
import GithubSlugger from "github-slugger";
import type { Heading } from "./lines.js";

/** An escape or code span, which is passed over, or a link or link definition and its destination. */
const DESTINATION =
  /\\.|(`+)(?!`).*?(?<!`)\1(?!`)|(\]\(<?|^ {0,3}\[(?!\^)[^\]]+\]:[ \t]*<?)([^\s<>()]+)/g;

export function rewriteLinks(line: string, rewrite: (destination: string) => string): string {
  return line.replace(DESTINATION, (whole, _fence, lead?: string, destination?: string) =>
    lead && destination ? lead + rewrite(destination) : whole,
  );
}

export function isLinkDefinition(line: string): boolean {
  return /^ {0,3}\[(?!\^)[^\]]+\]:[ \t]*\S/.test(line);
}

/** The destination that reaches, from the folder `to`, what `destination` reached from `from`. */
export function moveDestination(destination: string, from: string, to: string): string {
  const [, path = "", rest = ""] = destination.match(/^([^#?]*)(.*)$/) ?? [];
  if (!path || /^(\/|[a-z][a-z0-9+.-]*:)/i.test(path)) return destination;
  // A deep root keeps the links that lead out of the project, as in a monorepo.
  const root = "/root".repeat(path.split("/").length);
  const moved = posix.relative(posix.join(root, to), posix.join(root, from, path)) || ".";
  return `${moved}${path.endsWith("/") ? "/" : ""}${rest}`;
}

/** The anchor that GitHub gives each of a document's headings. */
export function anchorsOf<Entry extends Pick<Heading, "title">>(
  headings: readonly Entry[],
): Map<Entry, string> {
  const slugger = new GithubSlugger();
  const shownText = (title: string) => title.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1");
  return new Map(headings.map((heading) => [heading, slugger.slug(shownText(heading.title))]));
}
