import type { Document, Fence, ProseBlock, Section, Span } from "../../markdown/model.js";
import { findRevision } from "../../mcp/revisions/index.js";
import { isDisowned } from "../prose/asides.js";
import { introductionOf, spanIn } from "../prose/blocks.js";
import { isDiscussion, lineage } from "../prose/sections.js";
import { statementAround } from "../prose/sentences.js";
import { isCounterExample, mayRespell } from "./examples.js";

/** A name that is shaped like a method. Its span is in offsets. */
export interface MethodUse extends Span {
  name: string;
  /**
   * A `definition` is a heading, the first cell of a row, or a member of a type. A `call` is the
   * method of a message or the argument of a call. Diagrams, other code and the reasons for the
   * design only `mention` it.
   */
  place: "definition" | "text" | "aside" | "call" | "mention";
  section: Section;
  /** Its sentence or row, or the text that introduces its example. */
  context: string;
  /** Whether its example shows MCP's own protocol, or a version that is not MCP's. */
  protocol?: "core" | "other";
  isFixable?: boolean;
}

const WEIGHS_NAMES = /consider|alternativ|reject|could|might|why not|propos|\bvs\b|\bor\b|chose/i;

const SLASHED_NAME =
  /(?<![\w./@:#$~-])[A-Za-z][\w.-]{0,253}(?:\/\w(?:[\w.-]{0,253}\w)?){1,8}(?![\w/*-]|\.\w)/g;
const AS_METHOD =
  /(?:\bmethod["']?\s?(?::|={1,3})|(?:request|notif\w+|send\w*|Handler)\()\s?["']$/i;
const QUOTED_WORD = /(?<=["'])[A-Za-z][\w.:-]{0,99}(?=["'])/g;

const MEDIA_TYPE_OR_FILE =
  /^(?:text|image|audio|video|application)\/(?:x-.*|html|plain|json|xml|png|jpe?g|gif|mp[34]|mpeg|wav|yaml|csv|markdown)$|\.(?:mdx?|json|[jt]s|py|ya?ml|html)$/;

export function readMethodUses({ prose, fences }: Document): MethodUse[] {
  return [...prose.flatMap(usesOfProse), ...fences.flatMap(usesOfFence)].filter(
    ({ name }) => !MEDIA_TYPE_OR_FILE.test(name),
  );
}

function usesOfProse(block: ProseBlock): MethodUse[] {
  if (!block.text.includes("/")) return [];
  return [...block.text.matchAll(SLASHED_NAME)].map(({ 0: name, index }) => {
    const indexes = { start: index, end: index + name.length };
    const isCode = block.masked[index] !== block.text[index];
    const isTitle =
      block.kind === "heading" || (block.row?.cells[0] === block && block.text === name);
    const isDefinition = isTitle && (isCode || /^[a-z]/.test(name)) && !isDiscussion(block.section);
    const { section } = block;
    const context = statementAround(block, indexes);
    let place: MethodUse["place"] = isDefinition ? "definition" : "aside";
    // Outside code, a slash mostly means "or".
    if (!isDefinition && isCode && !isDisowned(block, indexes)) {
      if (!isDiscussion(section)) place = "text";
      else if (explainsDesign(section, context)) place = "mention";
    }
    return { ...spanIn(block, index, indexes.end), name, place, section, context };
  });
}

/** A rationale uses the real names, unless it weighs them against others. */
function explainsDesign(section: Section, sentence: string): boolean {
  const titles = lineage(section).map(({ title }) => title);
  return (
    titles.some((title) => /rationale/i.test(title)) &&
    ![sentence, ...titles].some((text) => WEIGHS_NAMES.test(text))
  );
}

function usesOfFence(fence: Fence): MethodUse[] {
  const isMeant = !isCounterExample(fence) && !isDiscussion(fence.section);
  const isMethodAt = (index: number) =>
    AS_METHOD.test(fence.text.slice(Math.max(0, index - 40), index));
  const matches = [
    ...fence.text.matchAll(SLASHED_NAME),
    ...[...fence.text.matchAll(QUOTED_WORD)].filter(({ index }) => isMethodAt(index)),
  ];
  const [version] = /(?<=protocolVersion"?: ?["'])\d{4}-\d\d-\d\d/.exec(fence.text) ?? [];
  const isCore = version ? findRevision(version) !== undefined : /\bextensions\b/.test(fence.text);
  const protocol = isCore ? "core" : version ? "other" : undefined;
  const { section } = fence;
  const context = introductionOf(fence);
  const mayBeFixed = mayRespell(fence);
  return matches.map(({ 0: name, index }) => {
    const end = index + name.length;
    // A semicolon after the name marks the member of a type.
    let place: MethodUse["place"] = isMeant ? "mention" : "aside";
    if (isMeant && isMethodAt(index)) place = fence.text[end + 1] === ";" ? "definition" : "call";
    const isFixable = mayBeFixed && place === "call";
    return { ...spanIn(fence, index, end), name, place, section, context, protocol, isFixable };
  });
}
