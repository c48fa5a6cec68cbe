import { digestOf } from "../../base/digest.js";
import { groupBy } from "../../base/group-by.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { keywordsOf } from "../../schema/structure.js";
import { readComment } from "../../schema/typescript/comments.js";
import type { TypeScriptSchema } from "../../schema/typescript/load.js";
import { placeOf } from "./causes.js";
import type { Site } from "./compare.js";
import { isForeign, type Variant } from "./copy.js";
import { type Drift, driftMessages } from "./messages.js";
import { type Both, both } from "./sides.js";

interface Described {
  site: Site;
  /** The source's own description, and the JSON's. */
  texts: Both<string>;
  /** A generator copies all comments of one style and position in a file, or none. */
  group: string;
  outcome: "copied" | "missing" | "differs";
}

/** Finds the descriptions in generated JSON that are not the comments of its source. */
export class Descriptions {
  /** By text, whether a doc comment gives it with `@description`. */
  private readonly isTagged = new Map<string, boolean>();
  private readonly described: Described[] = [];

  constructor({ modules }: TypeScriptSchema) {
    for (const { source } of modules) {
      for (const [comment] of source?.text.matchAll(/\/\*\*[\s\S]*?(?:\*\/|$)/g) ?? []) {
        const { description } = readComment(comment).keywords;
        if (description) this.isTagged.set(squeeze(description), comment.includes("@description"));
      }
    }
  }

  add(site: Site, variants: Both<Variant[]>): void {
    if (variants[0].flat().some(isForeign)) return;
    const [own, written] = both(site.nodes, (nodes) => textsOf(nodes.flat()));
    const [inSource, inJson] = both(variants, (side) => textsOf(side.flat()));
    // Generators drop the comment of an index signature or a mere alias, and a tag that has a link.
    const isAlias = site.at.pointer.split("/").length === 3 && site.at.sub.$ref !== undefined;
    const isDue = (text: string) =>
      this.isTagged.has(text) && !(this.isTagged.get(text) && text.includes("{@link"));
    const comment = site.path.endsWith(".*") || isAlias ? undefined : own.find(isDue);
    // What has no comment may get that of the member that it overrides, or of the map that holds it.
    const mayInherit = !own.some((text) => this.isTagged.has(text));
    const stray = written.find(
      (text) => !inSource.includes(text) && !(mayInherit && this.isTagged.has(text)),
    );
    if (comment === undefined && stray === undefined) return;
    const position = /[.[]/.test(site.path) ? "member" : "type";
    const style = this.isTagged.get(comment ?? "") ? "tag" : "text";
    this.described.push({
      site,
      texts: [comment ?? "", stray ?? ""],
      group: `${placeOf(site.at).file} ${position} ${style}`,
      outcome:
        stray !== undefined ? "differs" : inJson.includes(comment ?? "") ? "copied" : "missing",
    });
  }

  findDrifts(labels: { one: string; other: string }): Drift[] {
    return [...groupBy(this.described, ({ group }) => group)].flatMap(([group, all]) => {
      const missing = all.filter(({ outcome }) => outcome === "missing");
      // Every generator knows the tag on a member.
      const areCopied = group.endsWith(" member tag") || missing.length * 2 <= all.length;
      return all
        .filter(({ outcome }) => outcome === "differs" || (outcome === "missing" && areCopied))
        .map(({ site: { path, at }, texts }) => ({
          at,
          cause: at,
          message: driftMessages.description(path, digestOf(texts.join("\n")).slice(0, 8), labels),
        }));
    });
  }
}

function textsOf(nodes: SchemaNode[]): string[] {
  return nodes.map((node) => squeeze(keywordsOf(node).description ?? "")).filter(Boolean);
}

/** Generators break lines anew, and the compiler respells `{@link A | b}`. */
function squeeze(text: unknown): string {
  return String(text).replace(/[\s|]/g, "");
}
