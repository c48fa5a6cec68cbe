import type { Document, ProseBlock, Span } from "../../markdown/model.js";
import { isAside } from "../prose/asides.js";
import { brief, introductionOf, spanIn, textOf } from "../prose/blocks.js";
import { around, statementAround } from "../prose/sentences.js";
import { type Example, mayRespell } from "./examples.js";
import { isMember, type JsonMember, type JsonNode, namesAbove } from "./json-node.js";

/** A name that is, or could be, an extension identifier or a `_meta` key. Its span is in offsets. */
export interface KeyUse extends Span {
  name: string;
  role: "extension" | "meta" | "other";
  /** In an example. */
  member?: JsonMember;
  example?: Example;
  /** In prose: the few characters before it, its sentence or row, and whether it is only talked about. */
  prose?: { before: string; statement: string; isAside: boolean };
}

/** At least two labels and a slash, not inside an address, a path or a longer method name. */
const PREFIXED_NAME =
  /(?<![\w./@:-])[A-Za-z][\w-]{0,63}(?:\.[\w-]{1,63}){1,8}\/[\w.-]{0,127}\w(?![\w/*-]|\.\w)/g;
const META_INDEX = /_meta\??\.?\[["']([^"'\s]{1,200})["']\]/g;
const CAPABILITIES = /capabilit(?:y|ies)$/i;

/** Prose may spell a name wrongly on purpose, so `--fix` changes names in examples only. */
export function isFixable(use: KeyUse): boolean {
  return use.example !== undefined && mayRespell(use.example.fence);
}

export function isCapabilities(name: string | undefined): boolean {
  return CAPABILITIES.test(name ?? "");
}

/** Whether a member is the `extensions` map of some capabilities, or a fragment that shows one. */
function isExtensionsMap(node: JsonNode | undefined): boolean {
  if (node?.key?.name !== "extensions") return false;
  if (isCapabilities(node.parent?.key?.name)) return true;
  // Other formats have a member of this name too.
  return (
    !node.parent?.parent &&
    node.children.every(({ key }) => /^[^:]+\/|^[^:]+\.[^:]+\./.test(key?.name ?? ""))
  );
}

export function readKeyUses(document: Document, examples: Example[]): KeyUse[] {
  return [...examples.flatMap(keysOfExample), ...document.prose.flatMap(keysOfProse)].sort(
    (a, b) => a.start - b.start,
  );
}

function keysOfExample(example: Example): KeyUse[] {
  const maps = new Set(example.nodes.filter(isExtensionsMap));
  return example.nodes.filter(isMember).flatMap((member): KeyUse | [] => {
    const { parent, key } = member;
    // Under `properties`, it is a schema of `_meta` and not a value.
    const isMeta = parent.key?.name === "_meta" && !namesAbove(parent).includes("properties");
    const role = maps.has(parent) ? "extension" : isMeta ? "meta" : "other";
    return role === "other" && !key.name.includes("/") ? [] : { ...key, role, member, example };
  });
}

function keysOfProse(block: ProseBlock): KeyUse[] {
  if (!block.text.includes("/") && !block.text.includes("_meta")) return [];
  const uses = new Map<number, KeyUse>();
  const add = (name: string, start: number, role: KeyUse["role"]) => {
    const end = start + name.length;
    const before = block.text.slice(Math.max(0, start - 20), start);
    const statement = statementAround(block, { start, end });
    const prose = { before, statement, isAside: isAside(block, { start, end }) };
    uses.set(start, { ...spanIn(block, start, end), name, role, prose });
  };
  for (const { 0: name, index } of block.text.matchAll(PREFIXED_NAME)) add(name, index, "other");
  for (const span of block.codeSpans) {
    const code = textOf(block, span);
    if (/^[\w-]+\.[^\s/"'[(]+\/[^\s<{*…]+$/.test(code) && isCalledMetaKey(block, span)) {
      add(code, span.start, "meta");
    }
    for (const { 0: whole, 1: name = "", index } of code.matchAll(META_INDEX)) {
      if (!/[<{*…]|\.\.\./.test(name))
        add(name, span.start + index + whole.length - name.length - 2, "meta");
    }
  }
  return [...uses.values()];
}

function isCalledMetaKey(block: ProseBlock, span: Span): boolean {
  const { row } = block;
  if (row) {
    const caption = `${brief(block.section.title)} ${introductionOf(row.table)} ${brief(row.table.header[0]?.text ?? "")}`;
    return block === row.cells[0] && caption.includes("_meta");
  }
  const { before, after } = around(block, span);
  return (
    /_meta(?: (?:key|entry|field)| under(?: the key)?),? $/.test(before) ||
    /^(?: key| entry)? (?:in|of|to) (?:[\w'’]+ ){0,3}_meta\b/.test(after)
  );
}
