import type { Fence, ProseBlock, Section, Span } from "../../markdown/model.js";
import { spanAround } from "../../markdown/offset-map.js";
import { isNotificationMethod } from "../../mcp/methods.js";
import {
  COMMON_FIELDS,
  OFFICIAL_EXTENSIONS,
  OFFICIAL_KEYS,
  OFFICIAL_METHODS,
} from "../../mcp/names.js";
import type { Example } from "../document/examples.js";
import { isMember, type JsonMember, memberAt } from "../document/json-node.js";
import { readHeaderRevisions } from "../document/revisions.js";
import { isAside } from "../prose/asides.js";
import { textOf } from "../prose/blocks.js";
import { KEYWORD_VERB } from "../prose/keywords.js";
import { isNormative, lineage } from "../prose/sections.js";
import { around } from "../prose/sentences.js";
import type { SpecFile } from "../spec.js";
import { codeOf } from "./code.js";
import { nameInTitle, scopeOf } from "./mentions.js";
import { FILE_NAME, MEDIA_TYPE, shapedNameIn } from "./name-shape.js";

export type WireNameKind =
  | "identifier"
  | "method"
  | "notification"
  | "key"
  | "error code"
  | "setting"
  | "field"
  | "value"
  | "protocol revision"
  /** Only its shape says that it is one. */
  | "name";

/** Something that peers send, at a place where a spec defines it. */
export interface WireName {
  name: string;
  kind: WireNameKind;
  file: SpecFile;
  offset: number;
  section: Section;
  /** The paragraph, heading or cell that it stands in. Undefined in a code block. */
  block?: ProseBlock;
  /** Whether a heading, a table or a message defines it, and not only a sentence. */
  isDeclared: boolean;
}

type Occurrence = Pick<WireName, "name" | "kind" | "offset"> & { isDeclared?: boolean };

const FIELD_OR_VALUE = /^(")?(?:[\w$-]+(?:\[\])?\.)*([a-z_$][\w$-]*)\??"?$/i;
const CALLED_A_FIELD =
  /^ (?:fields?|param(?:eter)?s?|propert(?:y|ies)|members?|settings?|capabilit(?:y|ies)|headers?|flags?|keys?|status|state|mode)\b/;
const NAMED_AS_FIELD = /\b(?:field|parameter|property|setting|capability|header|status|value) $/;
const STARTS_DESCRIPTION = new RegExp(String.raw`^(?:$|\s?[:(—–-]| is\b| ${KEYWORD_VERB}\b)`);
const GIVES_AN_EXAMPLE = /\b(?:e\.g\b|for (?:example|instance)|such as|like)\b/i;

/** The wire names of one file, but for those in TypeScript declarations. The most telling come first. */
export function readWireNames(file: SpecFile): WireName[] {
  const { document, declaredIdentifier: identifier, declarations, examples } = file;
  const occurrences: Occurrence[] = [
    ...(identifier
      ? [{ name: identifier, kind: "identifier" as const, offset: declarations[0]?.start ?? 0 }]
      : []),
    ...keysAndMethods(file),
    ...file.codeUses
      // JSON-RPC's own codes are the spec's only where it lists them.
      .filter(({ place, code }) => place === "table" || code > -32600)
      .map(
        ({ code, start }): Occurrence => ({
          name: String(code),
          kind: "error code",
          offset: start,
        }),
      ),
    ...settingsDefinedIn(file),
    ...document.prose.flatMap(fieldsOfProse),
    ...examples.flatMap(fieldsOfExample),
  ];
  const code = new Map<Fence, string>();
  return occurrences.flatMap(({ isDeclared = false, ...occurrence }) => {
    const block = spanAround(document.prose, occurrence.offset);
    const fence = block ? undefined : spanAround(document.fences, occurrence.offset);
    const section = (block ?? fence)?.section;
    if (!section || !isNormative(section)) return [];
    if (block && occurrence.kind !== "identifier" && isExample(block, occurrence.name)) return [];
    if (fence) {
      code.set(fence, code.get(fence) ?? codeOf(fence));
      if (!code.get(fence)?.includes(occurrence.name)) return [];
    }
    return { ...occurrence, isDeclared, file, section, block };
  });
}

/** The names that normative text uses in code spans, whether or not it defines them. */
export function readNamesInCode(file: SpecFile): WireName[] {
  return file.document.prose.flatMap((block) =>
    block.codeSpans.flatMap((span): WireName | [] => {
      const { section } = block;
      const name = shapedNameIn(textOf(block, span));
      if (!name || !isNormative(section) || isExample(block, name)) return [];
      const offset = block.offsetAt(span.start);
      return { name, kind: "name", file, offset, section, block, isDeclared: false };
    }),
  );
}

/** The revisions that the header says the extension works with. */
export function readProtocolRevisions(file: SpecFile): WireName[] {
  return readHeaderRevisions(file.fields).map(({ revision, field: { at, block } }) => ({
    name: revision,
    kind: "protocol revision" as const,
    file,
    offset: at,
    section: block.section,
    block,
    isDeclared: true,
  }));
}

function isExample(block: ProseBlock, name: string): boolean {
  const start = block.text.slice(0, 2000).indexOf(name);
  return (
    start > 0 &&
    GIVES_AN_EXAMPLE.test(around(block, { start, end: start }).before.replace(/\([^()]*\)/g, ""))
  );
}

/** The core protocol's names are the spec's own only where a heading or a table defines them. */
function keysAndMethods({ methodUses, keyUses }: SpecFile): Occurrence[] {
  const methods = methodUses
    .filter(({ name, place }) =>
      OFFICIAL_METHODS.has(name)
        ? place === "definition"
        : /definition|call|text/.test(place) &&
          !(place === "text" && MEDIA_TYPE.test(name)) &&
          !OFFICIAL_KEYS.has(name) &&
          !OFFICIAL_EXTENSIONS.has(name),
    )
    .map(({ name, place, start }): Occurrence => {
      const isKey = place === "text" && /^[^/]+\.[^/]+\/[^/]+$/.test(name);
      const kind = isKey ? "key" : isNotificationMethod(name) ? "notification" : "method";
      return { name, kind, offset: start, isDeclared: place !== "text" };
    });
  const keys = keyUses
    .filter(
      ({ name, role, prose }) =>
        role !== "other" && !prose?.isAside && !OFFICIAL_KEYS.has(name) && name !== "progressToken",
    )
    .map(({ name, start }): Occurrence => ({ name, kind: "key", offset: start, isDeclared: true }));
  return [...methods, ...keys].sort((a, b) => Number(b.isDeclared) - Number(a.isDeclared));
}

function settingsDefinedIn({ document, fieldTables }: SpecFile): Occurrence[] {
  const setting = (name: string, offset: number): Occurrence => ({
    name,
    kind: "setting",
    offset,
    isDeclared: true,
  });
  const inTables = fieldTables.flatMap(({ fields, isSettings }) =>
    isSettings ? [...fields.values()].map(({ name, at }) => setting(name, at)) : [],
  );
  const inHeadings = document.sections.flatMap((section) => {
    const name = nameInTitle(section);
    const isSetting = lineage(section).some(({ title }) => /\bsettings?\b/i.test(title));
    return name && isSetting && !name.includes("/")
      ? setting(name, section.heading?.start ?? 0)
      : [];
  });
  return [...inTables, ...inHeadings];
}

function fieldsOfProse(block: ProseBlock): Occurrence[] {
  return block.codeSpans.flatMap((span): Occurrence | [] => {
    const code = textOf(block, span);
    const [, quoted, name] = FIELD_OR_VALUE.exec(code) ?? [];
    // A name such as `TaskStatus` is that of a type, which no peer sends.
    if (!name || /^[A-Z]\w*[a-z]\w*$|^(?:true|false|null)$/.test(name) || FILE_NAME.test(code))
      return [];
    const kind = kindOfCode(block, span);
    if ((!kind && !quoted) || isAside(block, span)) return [];
    return { name, kind: quoted || !kind ? "value" : kind, offset: block.offsetAt(span.start) };
  });
}

function kindOfCode(
  { masked, kind, row }: ProseBlock,
  { start, end }: Span,
): "field" | "value" | undefined {
  const [before, after] = [
    masked.slice(Math.max(0, start - 40), start),
    masked.slice(end, end + 40),
  ];
  const isDescribed = start === 0 && STARTS_DESCRIPTION.test(after);
  const isTitle = kind === "heading" || (isDescribed && (!row || row.cells[0]?.masked === masked));
  if (isTitle || CALLED_A_FIELD.test(after) || NAMED_AS_FIELD.test(before)) return "field";
  const isAlternative =
    /\uFFFC(?:,? or| \|) $|\bone of:? [\uFFFC, ]*$/.test(before) ||
    /^(?:, \uFFFC+)*(?:,? or| \|) \uFFFC/.test(after);
  return isAlternative ? "value" : undefined;
}

/** The parameters, results and settings of the extension's own messages. Deeper down lies sample data. */
function fieldsOfExample({ nodes, fence }: Example): Occurrence[] {
  const isOwn = (name: unknown) =>
    typeof name === "string" &&
    name.includes("/") &&
    !OFFICIAL_METHODS.has(name) &&
    !OFFICIAL_KEYS.has(name);
  const scope = scopeOf(fence.section);
  const isDefined = ({ parent, isOptional }: JsonMember) => {
    const owner = parent.key?.name ?? "";
    if (isOptional || isOwn(owner)) return true;
    if (!/^(?:params|result)$/.test(owner) || parent.parent?.parent) return false;
    return isOwn(memberAt(parent.parent, "method")?.value ?? scope);
  };
  return nodes
    .filter(isMember)
    .filter(
      (member) =>
        !COMMON_FIELDS.has(member.key.name) &&
        /^[\w$-]+$/.test(member.key.name) &&
        isDefined(member),
    )
    .map(({ key }) => ({ name: key.name, kind: "field", offset: key.start }));
}
