import Slugger from "github-slugger";
import { decodeFragment } from "../../base/decode-fragment.js";
import { NearMisses } from "../../base/near-miss.js";
import { readAttributeAnchors } from "../../markdown/attribute-lists.js";
import { type Document, LABEL_LEVEL } from "../../markdown/model.js";
import { defineMessages, quote } from "../../report/message.js";
import type { FileRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import { isForSite } from "../spec.js";

const TITLE_ATTRIBUTE = /(?<= title=")[^"\n]{1,200}/g;

const say = defineMessages({
  missing: (href: string, { meant }: { meant?: string }) => ({
    message: `No heading on this page has the anchor ${quote(href)}.`,
    hint: meant
      ? `Write ${quote(`#${meant}`)}.`
      : "Link to a heading that exists, or remove the link.",
  }),
});

export const deadAnchor: FileRule = {
  id: "dead-anchor",
  severity: "error",
  summary: "A link points to a heading that the page does not have.",
  reason:
    "Such a link is left behind when a section is renamed or removed, and often the requirement that it leads to is gone too. Anchors are GitHub's; an attribute list such as `{: #id }` sets one too. With such a list, in MDX and under front matter, the anchors of other site generators are accepted.",
  source: SOURCES.fragments,
  example: {
    language: "markdown",
    bad: "See [Errors](#error-handling).\n\n## Errors",
    good: "See [Errors](#errors).\n\n## Errors",
  },
  isPerFile: true,
  *check(part) {
    const { document, file } = part;
    const links = listFragmentLinks(document);
    if (links.length === 0) return;
    const slugger = new Slugger();
    const headings = document.sections.filter(({ level }) => level > 0 && level < LABEL_LEVEL);
    const slugs = headings.map(({ heading }) => slugger.slug(heading?.text ?? ""));
    // A tag at the end of a heading leaves a hyphen on GitHub, and none elsewhere.
    const trimmed = slugs.map((slug) => slug.replace(/-$/, ""));
    const assigned = readAttributeAnchors(document);
    const anchors = new Set([
      "",
      "top",
      ...slugs,
      ...trimmed,
      ...document.explicitAnchors,
      ...assigned,
    ]);
    const hasOtherRenderer = isForSite(part) || assigned.length > 0;
    // kramdown starts an anchor at the first letter.
    for (const slug of hasOtherRenderer ? slugs : []) anchors.add(slug.replace(/^\P{L}+/u, ""));
    // MDX components such as accordions take an anchor from their title.
    for (const [title] of file?.endsWith(".mdx") ? document.text.matchAll(TITLE_ATTRIBUTE) : [])
      anchors.add(slugger.slug(title));
    let byLetters: Map<string, string> | undefined;
    const nearMisses = new NearMisses(anchors);

    for (const { href, hrefOffset, label } of links) {
      const anchor = decodeFragment(href.slice(1)).replace(/^user-content-/, "");
      if (anchors.has(anchor) || /^L\d+(?:-L\d+)?$/.test(anchor)) continue;
      byLetters ??= new Map([...anchors].reverse().map((each) => [lettersOf(each), each]));
      const respelled = byLetters.get(lettersOf(anchor));
      if (hasOtherRenderer && respelled) continue;
      const meant = respelled || nearMisses.of(anchor)[0] || byLetters.get(lettersOf(label));
      const isCertain = respelled && document.text.startsWith(href, hrefOffset);
      yield {
        at: hrefOffset,
        cause: href,
        // GitHub forgives capitals; other sites do not.
        severity: anchors.has(anchor.toLowerCase()) ? "warning" : undefined,
        message: say.missing(href, { meant }),
        fix: isCertain
          ? { start: hrefOffset, end: hrefOffset + href.length, text: `#${respelled}` }
          : undefined,
      };
    }
  },
};

function listFragmentLinks({ prose, targets }: Document) {
  return [
    ...prose.flatMap(({ links, text }) =>
      links.flatMap(({ href, hrefOffset, start, end }) =>
        hrefOffset === undefined ? [] : { href, hrefOffset, label: text.slice(start, end) },
      ),
    ),
    ...targets.map(({ href, offset }) => ({ href, hrefOffset: offset, label: "" })),
  ].filter(({ href }) => href.startsWith("#"));
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
