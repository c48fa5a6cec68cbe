import { groupBy } from "../../base/group-by.js";
import { isNormative } from "../../extension/prose/sections.js";
import { REVISION } from "../../extension/revision-setting.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { spanAround } from "../../markdown/offset-map.js";
import type { FindingData, Place } from "../../report/finding.js";
import { reachableFrom } from "../../schema/load/node.js";
import type { SpecEdition } from "../requirements/edition.js";
import { pathOf } from "../requirements/match.js";
import type { Move, Outlines } from "../requirements/outlines.js";
import type { SpecLocation } from "../requirements/places.js";
import { missingFrom } from "../sequences.js";
import { quoteBlocks, quoteLines, say, subjectOf, verbOf } from "./findings.js";
import { compareMembers, type MemberChange, reshapesMessage, spellSorted } from "./members.js";
import { type BlockChange, type CodeBlock, listBlocks, pairBlocks } from "./pairs.js";
import { type OtherResults, ReportedBlocks } from "./reported.js";
import { codeBlockChanged, exampleChanged } from "./rules.js";
import { areSameTokens, isInComment, isSameLanguage } from "./tokens.js";

interface Context extends OtherResults {
  schemaIsCompared: boolean;
  outlines: Outlines;
  placeOf(location: SpecLocation): Place;
}

type Judgement = Pick<FindingData, "rule" | "severity" | "message">;

/** A finding for each changed code block that has none yet. */
export function compareCodeBlocks(
  old: SpecEdition,
  now: SpecEdition,
  context: Context,
): FindingData[] {
  const { schemaIsCompared, outlines, placeOf, findings } = context;
  const [before = [], after = []] = [old, now].map(({ files }) =>
    listBlocks(files).filter((block) => !schemaIsCompared || !isGenerated(block)),
  );
  // A block that has moved to an informative section no longer defines anything.
  const [ofNormative = [], ofInformative = []] = [true, false].map((role) => {
    const hasRole = ({ fence }: CodeBlock) => isNormative(fence.section) === role;
    return pairBlocks(before.filter(hasRole), after.filter(hasRole));
  });
  const moves = outlines.findMoves(
    ofNormative.flatMap(({ old, now }) => (old && now ? [[old.fence, now.fence] as const] : [])),
  );
  const isChanged = (change: BlockChange) =>
    !hasSameContent(change) || change.old?.fence.language !== change.now?.fence.language;
  const normative = ofNormative.filter((each) => isChanged(each) || moves.has(each.block.fence));
  const informative = ofInformative.filter(isChanged);
  if (normative.length + informative.length === 0) return [];

  const reported = new ReportedBlocks(old, now, context);
  const isUnreported = (change: BlockChange) =>
    hasSameContent(change) ? !reported.hasBlock(change) : !reported.has(change);
  const isJudged = schemaIsCompared ? judgedMembers(old, now) : () => false;
  const describe = (change: BlockChange, judgement: Judgement): FindingData => {
    const { file, fence } = change.block;
    const quotes = hasSameContent(change) ? undefined : quoteLines(change);
    return {
      ...judgement,
      ...placeOf({ file, offset: fence.start, section: fence.section }),
      ...(quotes && { quotes }),
      readChange: () => quoteBlocks(change),
    };
  };
  const sectionKeyOf = ({ file, section }: Place) => `${file}#${section}`;
  const mentioned = new Set(findings.map(sectionKeyOf));
  const bySection = groupBy(informative.filter(isUnreported), ({ block }) =>
    pathOf(block.fence.section),
  );
  return [
    ...normative
      .filter(isUnreported)
      .map((change) =>
        describe(
          change,
          hasSameContent(change)
            ? judgeSurroundings(change, moves.get(change.block.fence))
            : judge(change, reported, isJudged, () => now.schema !== undefined),
        ),
      ),
    ...[...bySection.values()]
      .map(([first]) =>
        describe(first, {
          rule: codeBlockChanged.id,
          severity: "info",
          message: say.informativeCode(),
        }),
      )
      .filter((finding) => !mentioned.has(sectionKeyOf(finding)))
      .map(({ quotes: _quotes, ...finding }) => finding),
  ];
}

function judge(
  change: BlockChange,
  reported: ReportedBlocks,
  isJudged: (member: MemberChange) => boolean,
  hasSchema: () => boolean,
): Judgement {
  const { old, now } = change;
  if (reported.isCompatibleType(change)) {
    const message = say.compatibleTypes(verbOf(change));
    return { rule: codeBlockChanged.id, severity: "info", message };
  }
  const members = old && now ? compareMembers(old, now) : [];
  if (members.length === 0) {
    const message = say.block(subjectOf(change), verbOf(change));
    return { rule: codeBlockChanged.id, severity: "warning", message };
  }
  const followsSchema = members.every(isJudged) && hasSameComments(change);
  // Without a schema, the example is what defines the message.
  const isBreak = old && now && reshapesMessage(old, now, members) && !hasSchema();
  const isOfShape = ({ kind }: MemberChange) => kind !== "value";
  return {
    rule: exampleChanged.id,
    severity: followsSchema ? "info" : isBreak ? "error" : "warning",
    message: say.example({
      members: members.toSorted((a, b) => Number(isOfShape(b)) - Number(isOfShape(a))),
      isJudged: followsSchema,
    }),
  };
}

/** For a block that says the same, but at another place or in another language. */
function judgeSurroundings({ old, block }: BlockChange, move: Move | undefined): Judgement {
  const [from, to] = [old?.fence.language ?? "", block.fence.language];
  const isOtherLanguage = !isSameLanguage(from, to);
  return {
    rule: codeBlockChanged.id,
    severity: isOtherLanguage || move?.isUnderOtherCondition ? "warning" : "info",
    message: move && !isOtherLanguage ? say.moved(move.from?.title) : say.language(from, to),
  };
}

function isGenerated({ file, fence }: CodeBlock): boolean {
  return spanAround(file.document.regions, fence.start) !== undefined;
}

/** But for layout and the order of JSON's members. */
function hasSameContent(change: BlockChange): boolean {
  const { old, now } = change;
  if (!old || !now) return false;
  if (old.fence.text === now.fence.text || areSameTokens(old.tokens, now.tokens)) return true;
  if (old.tokens.length !== now.tokens.length) return false;
  if (!old.fence.language.startsWith("json") || !hasSameComments(change)) return false;
  const sorted = spellSorted(old);
  return (
    sorted !== "" && sorted === spellSorted(now) && missingFrom(old.tokens, now.tokens).length === 0
  );
}

function hasSameComments({ old, now }: BlockChange): boolean {
  const commentsIn = (block?: CodeBlock) => block?.tokens.filter(isInComment) ?? [];
  return areSameTokens(commentsIn(old), commentsIn(now));
}

/** A member has its verdict elsewhere if it is the `revision` setting, or its field changed too. */
function judgedMembers(old: SpecEdition, now: SpecEdition): (member: MemberChange) => boolean {
  let fields: Array<Map<string, string>> | undefined;
  return ({ name = "" }) => {
    if (name === REVISION) return true;
    fields ??= [old, now].map(({ schema }) => fieldsByName(schema));
    return fields[0]?.get(name) !== fields[1]?.get(name);
  };
}

/** For each name, all that the schema says about fields and `_meta` keys, but for descriptions. */
function fieldsByName(schema: ExtensionSchema | undefined): Map<string, string> {
  const nodes = schema
    ? reachableFrom([schema.graph.root, ...schema.graph.definitions.values()])
    : [];
  const fields = [
    ...[...nodes].flatMap(({ sub }) => [...(sub.properties ?? [])]),
    ...(schema?.attachments ?? []).flatMap(({ carrier: { key }, definition }) =>
      key === undefined ? [] : [[key, definition.node] as const],
    ),
  ];
  const withoutText = (key: string, value: unknown) =>
    key === "description" && typeof value === "string" ? undefined : value;
  return new Map(
    [...groupBy(fields, ([name]) => name)].map(([name, group]) => [
      name,
      group
        .map(([, { raw }]) => JSON.stringify(raw, withoutText))
        .sort()
        .join(),
    ]),
  );
}
