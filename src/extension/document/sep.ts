import type { Document, Section } from "../../markdown/model.js";
import { SEP_HEADER } from "../../mcp/sep.js";
import type { SpecFile } from "../spec.js";
import { frontMatterLength, type LabelledField, titleOf } from "./header.js";

export interface Sep {
  /** The header lines that it has, by the label that each should have. */
  header: Map<string, LabelledField>;
  /** The number in its title. */
  number?: string;
  fileName?: string;
  /** False for an Informational or Process SEP, which specifies nothing. */
  isTechnical: boolean;
  /** Whether its folder or file name marks it as meant for MCP's repository. */
  isFiled: boolean;
  isFinal: boolean;
  /** Whether it was accepted as an issue, whose number it has, before SEPs had a template. */
  predatesTemplate: boolean;
}

/** Whether it is a SEP or was ported from one, and so has a SEP's sections. */
export function hasSepTitle(document: Document): boolean {
  const heading = titleOf(document) ?? document.sections[1];
  return /^SEP\b|^[Ss]ep-/.test(document.frontMatterTitle ?? heading?.title ?? "");
}

/** A spec that was ported from a SEP may keep the title, so the title alone does not make one. */
export function readSep({ name: file, document, fields }: SpecFile): Sep | undefined {
  const header = new Map<string, LabelledField>();
  for (const { label, spellings } of SEP_HEADER) {
    const field = fields.find((field) => field.isInHeader && spellings.test(field.label));
    if (field) header.set(label, field);
  }
  // A colon ends the git revision in front of a path.
  const [fileName, folder] = file.split(/[\\/:]/).reverse();
  const title = titleOf(document)?.title ?? "";
  const number = /^SEP\W?(\d+)/i.exec(title)?.[1];
  // Other projects keep a proposal's header there.
  const frontMatter = document.text.slice(0, frontMatterLength(document));
  const signs = [
    number !== undefined || hasSepTitle(document),
    /^type$/i.test(header.get("Type")?.label ?? ""),
    header.has("Sponsor") || header.has("PR") || /^(?:SEP|Sponsor|PR):/im.test(frontMatter),
  ].filter(Boolean).length;
  // Other projects number their RFCs and decision records in the same way.
  const isNumbered = /^\d{4}-(?!\d\d-\d\d).*\.md$/.test(fileName ?? "");
  const isFiled = folder === "seps" || (isNumbered && signs > 0);
  const isSep = isFiled || (signs >= 2 && !file.endsWith(".mdx"));
  if (!isSep) return undefined;
  const isFinal = /^final$/i.test(header.get("Status")?.value ?? "");
  const issue = fields.find(({ isInHeader, label }) => isInHeader && /^issue$/i.test(label));
  return {
    header,
    number,
    isFinal,
    predatesTemplate: isFinal && issue !== undefined && numberOfLink(issue) === number,
    fileName: fileName || undefined,
    isTechnical: !/informational|process/i.test(header.get("Type")?.value ?? ""),
    isFiled,
  };
}

const PROPOSES =
  /\b(?:this (?:SEP|proposal|document|specification)|we) (?:propose|define|introduce|specif(?:y|ie)|describe|add)s? ([^.;]{1,200})/i;
/** What is proposed, perhaps after its name. "An extension of" something is everyday English, and
 * an "extension keyword" is a keyword. */
const AN_EXTENSION =
  /^(?:[^,:]{1,60}(?:[,:]| as) )?(?:an?|the) (?:(?!(?:of|for|to|in|by|with|that|and)\b)[\w()-]+,? ){0,5}extension(?=$|[,:]| [(—–]| (?:that|which|whose|for|under|with|in|named|called|\w+ing|to (?:MCP|the Model Context))\b)/i;

/** Whether its title or abstract says that what it proposes is an extension, whatever its `Type`. */
export function callsItselfExtension(document: Document): boolean {
  if (
    /\bextension(?: for (?:MCP|the Model Context Protocol))?$/i.test(titleOf(document)?.title ?? "")
  )
    return true;
  const abstract = findSepSection(document, /^[\d. ]*abstract$/i)?.prose ?? [];
  return abstract.some(
    ({ text }) =>
      AN_EXTENSION.test(PROPOSES.exec(text)?.[1] ?? "") || /^This extension\b/.test(text),
  );
}

/** The number of the pull request or issue that a header line names. */
export function numberOfLink({ value }: LabelledField): string | undefined {
  return /(?:#|\/(?:pull|issues)\/)(\d+)/.exec(value)?.[1];
}

/** The guidelines bind only what is filed with MCP; elsewhere, a departure is worth a warning. */
export function severityFor({ isFiled, number }: Sep): "warning" | undefined {
  return isFiled || number !== undefined ? undefined : "warning";
}

/** The outermost section with such a title: the spec's own sections may repeat it further in. */
export function findSepSection(document: Document, title: RegExp): Section | undefined {
  const top = titleOf(document);
  // A first heading such as "Abstract" is no title.
  const isTitle = (section: Section) => section === top && !/^abstract$/i.test(section.title);
  return document.sections
    .filter((section) => section.level > 0 && !isTitle(section) && title.test(section.title))
    .sort((a, b) => a.level - b.level)[0];
}
