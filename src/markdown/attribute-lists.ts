import type { Document } from "./model.js";

/** Attribute lists, such as `{: #id .class }`, which kramdown and Python-Markdown read and GitHub does not. */

const ATTRIBUTE_LIST = /(?<!\{)\{(?::|(?=\s*(?:[#.][^\s.]|(?:id|anchor)=)))([^{}]{1,400})\}/g;
const ID = /(?:^|\s)(?:#|(?:id|anchor)=["']?)([^\s"']+)/g;

/** The anchors that they give to headings, blocks and spans. */
export function readAttributeAnchors({ prose }: Document): string[] {
  return prose
    .filter(({ masked }) => masked.includes("{"))
    .flatMap(({ masked }) => [...masked.matchAll(ATTRIBUTE_LIST)])
    .flatMap(([, attributes = ""]) => [...attributes.matchAll(ID)].map(([, id = ""]) => id));
}

/** Where the attribute list at the end of a heading starts. */
export function findTrailingAttributes(masked: string): number | undefined {
  if (!masked.endsWith("}")) return undefined;
  const last = [...masked.matchAll(ATTRIBUTE_LIST)].at(-1);
  return last && last.index + last[0].length === masked.length ? last.index : undefined;
}
