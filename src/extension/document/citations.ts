import Slugger from "github-slugger";
import { readAttributeAnchors } from "../../markdown/attribute-lists.js";
import type { Document } from "../../markdown/model.js";
import { frontMatterLength } from "./header.js";

/** A list of references in the front matter, with its indented lines. */
const REFERENCES = /^(?:normative|informative):.*(?:[\r\n]+[ \t].*)*/gm;
const KEY = /^([ \t]+)["']?([\w.-]+)["']?:/gm;
const DECLARED_IN_TEXT = /(?<=\{\{[!?])[\w.-]+/g;

/** What kramdown-rfc resolves between double braces: the declared references, and the anchors. */
export function readCitationKeys(document: Document): Set<string> {
  const frontMatter = document.text.slice(0, frontMatterLength(document));
  const lists = frontMatter.match(REFERENCES) ?? [];
  const declared = [...lists.flatMap(keysOf), ...(document.text.match(DECLARED_IN_TEXT) ?? [])];
  const slugger = new Slugger();
  const headings = declared.length > 0 ? document.headings : [];
  return new Set([
    ...declared,
    ...readAttributeAnchors(document),
    ...headings.map(({ title }) => slugger.slug(title)),
  ]);
}

/** Without those that lie deeper, which describe a reference. */
function keysOf(list: string): string[] {
  const keys = [...list.matchAll(KEY)];
  return keys.filter(([, indent]) => indent === keys[0]?.[1]).map(([, , key = ""]) => key);
}
