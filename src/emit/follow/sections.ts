import { diffArrays } from "diff";
import { append, groupBy } from "../../base/group-by.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import type { TextEdit } from "../../base/text-edits.js";
import type { Extension } from "../../extension/extension.js";
import { type Feature, featuresOf } from "../../extension/features.js";
import type { Outline, Region, Span } from "../../markdown/model.js";
import { spansWithin } from "../../markdown/offset-map.js";
import { findParts, type HeadedPart } from "../../markdown/parts.js";
import { descriptionOf, withConjuncts } from "../../schema/structure.js";
import { sectionOf } from "../documents/spec/feature-section.js";
import type { ShownFeature } from "../feature-examples.js";
import { type Block, blocksIn, blocksOf, deletionOf, isIntact } from "./blocks.js";
import { type Alteration, definitionsOf, namesOf, type Removal } from "./changes.js";
import { withRequiredValues } from "./examples.js";
import { FORMER_EXAMPLE_SECTIONS, formerExceptionOf, formerSectionOf } from "./former-sections.js";
import { exampleFeatureOf, exampleSections } from "./worked-example.js";

/** The sections of one file of a spec, by what they are about. */
export class Sections {
  readonly #parts: HeadedPart[];
  readonly #byName = new Map<string, HeadedPart[]>();
  readonly #regions: Map<string, Region[]>;
  #read: Block[] | undefined;

  constructor(private readonly outline: Outline) {
    this.#parts = findParts(outline).filter(({ level }) => level > 1);
    for (const part of this.#parts) {
      const { start, end } = part.heading.content;
      const title = outline.text.slice(start, end).replace(/^\d+(\.\d*)*\s+/, "");
      append(this.#byName, title.replace(/^`([^`]+)`$/, "$1"), part);
    }
    this.#regions = groupBy(outline.regions, ({ argument }) => argument);
  }

  get #blocks(): Block[] {
    this.#read ??= blocksOf(this.outline);
    return this.#read;
  }

  /** The one that is headed by its name, or else has its table and no other. */
  of(feature: Feature, extension: Extension): HeadedPart | undefined {
    if (feature.kind === "setting") return this.#ofSetting(feature, extension);
    const definitions = definitionsOf(feature);
    const isMessage = "method" in feature.carrier;
    const names = isMessage ? namesOf(feature, extension.identifier) : definitions;
    return this.#about(feature.isImplicit ? [...names, "Tool Results"] : names, definitions);
  }

  hasTableOf(definition: string): boolean {
    return this.#regions.has(definition);
  }

  ofRemoved({ feature, definitions, extension }: Removal): HeadedPart | undefined {
    return feature ? this.of(feature, extension) : this.#about(definitions, definitions);
  }

  /** Deletes what the tool has written about it. A section with a word of the author's needs `force`. */
  remove(removal: Removal, force = false): TextEdit[] {
    const { text } = this.outline;
    const { feature, definitions, hasSuccessor } = removal;
    const part = this.ofRemoved(removal);
    const written = feature && everWritten(removal, feature);
    const ours = written?.section ?? this.#typeBlocks(removal, part);
    const spans: Span[] = written?.exception.flatMap((block) => this.#find(block)) ?? [];
    if (part && ((force && !hasSuccessor) || this.#holdsOnly(part, ours))) {
      spans.push(feature ? part : this.#withEmptiedChapter(part));
    }
    const tables = hasSuccessor ? [] : definitions.flatMap((name) => this.#regions.get(name) ?? []);
    for (const region of tables) {
      const { beginMarker, endMarker } = region;
      if (isIntact(text, region)) spans.push({ start: beginMarker.start, end: endMarker.end });
      else spans.push(beginMarker, endMarker);
    }
    return spans.map((span) => deletionOf(text, span));
  }

  /** Rewrites the paragraphs and examples that the tool has written, and would now write otherwise. */
  alter({ old, now }: Alteration, before: Extension, after: Extension): TextEdit[] {
    const part = this.of(old, before);
    if (!part) return [];
    const [was, is] = [renderings(before, old, part.level), renderings(after, now, part.level)];
    const isOurs = this.#holdsOnly(part, was.section);
    const present = new Map(this.#within(part).map((block) => [block.key, block]));
    const exceptions = was.exception.flatMap((block) => this.#find(block));
    for (const block of exceptions) present.set(block.key, block);
    return this.#merge(
      [...was.section, ...was.exception],
      [...is.section, ...is.exception],
      present,
      isOurs,
    );
  }

  #merge(was: Block[], is: Block[], present: Map<string, Block>, mayInsert: boolean): TextEdit[] {
    const { text } = this.outline;
    const print = (blocks: Block[]) => blocks.map((block) => `\n\n${block.text}`).join("");
    const hunks = diffArrays(was, is, { comparator: (a, b) => a.key === b.key });
    const edits: TextEdit[] = [];
    let last: Block | undefined;
    for (const [index, { added, removed, value }] of hunks.entries()) {
      if (added) {
        const replacing = hunks[index - 1]?.removed ? (hunks[index - 1]?.count ?? 0) : 0;
        const inserted = withLineBreaksOf(text, print(value.slice(replacing)));
        if (last && mayInsert) edits.push({ start: last.end, end: last.end, text: inserted });
        continue;
      }
      const successors = hunks[index + 1]?.added ? (hunks[index + 1]?.value ?? []) : [];
      for (const [at, { key }] of value.entries()) {
        const block = present.get(key);
        const successor = successors[at];
        if (!block) continue;
        if (removed && !successor) edits.push(deletionOf(text, block));
        else last = block;
        if (removed && successor) {
          edits.push({ ...block, text: withLineBreaksOf(text, successor.text) });
        }
      }
    }
    return edits;
  }

  /** Both sides can have a setting of one name. Its section stands below its side's table. */
  #ofSetting({ name, definition }: Feature, { validSchema }: Extension): HeadedPart | undefined {
    const headed = this.#byName.get(name) ?? [];
    const twins = featuresOf(validSchema, "setting").filter((each) => each.name === name);
    if (twins.every((each) => each.definition.name === definition.name)) return headed[0];
    return headed.find(
      ({ start }) =>
        this.outline.regions.findLast((each) => each.start < start)?.argument === definition.name,
    );
  }

  #about(names: string[], definitions: string[]): HeadedPart | undefined {
    const [headed] = names.flatMap((name) => this.#byName.get(name) ?? []);
    const [table] = this.#regions.get(definitions[0] ?? "") ?? [];
    const part = headed ?? (table && this.#parts.findLast(({ start }) => start < table.start));
    if (!part || (!headed && part.level < 3)) return undefined;
    const hasOthers = this.outline.regions.some(
      ({ start, argument }) =>
        start > part.start && start < part.end && !definitions.includes(argument),
    );
    return hasOthers ? undefined : part;
  }

  /** Its heading, its description and its table. */
  #typeBlocks({ extension, definitions: [name = ""] }: Removal, part?: HeadedPart): Block[] {
    const node = extension.validSchema.graph.definitions.get(name);
    const description = (node && descriptionOf(withConjuncts([node]))) ?? "";
    const [heading, ...rest] = part ? this.#within(part) : [];
    const tables = (this.#regions.get(name) ?? []).filter((r) => isIntact(this.outline.text, r));
    return [
      ...(heading ? [heading] : []),
      ...blocksIn(description),
      ...rest.filter(({ start, end }) =>
        tables.some((each) => each.beginMarker.start === start && each.endMarker.end === end),
      ),
    ];
  }

  /** The first type brings a chapter, and the last takes it along. */
  #withEmptiedChapter(part: HeadedPart): Span {
    const chapter = this.#parts[this.#parts.indexOf(part) - 1];
    const holdsNothingElse =
      chapter?.end === part.end && this.#within(chapter)[1]?.start === part.start;
    return holdsNothingElse ? chapter : part;
  }

  #holdsOnly(part: HeadedPart, ours: Block[]): boolean {
    const keys = new Set(ours.map(({ key }) => key));
    return this.#within(part).every(({ key }) => keys.has(key));
  }

  #within(span: Span): Block[] {
    return spansWithin(this.#blocks, span);
  }

  #find({ key }: Block): Block[] {
    return this.#blocks.filter((block) => block.key === key);
  }
}

function renderings(extension: Extension, feature: ShownFeature, level: number) {
  const { text, exception = "" } = sectionOf(extension, feature).render(level);
  return { section: blocksIn(withRequiredValues(text, extension)), exception: blocksIn(exception) };
}

/** What any template of this version or an earlier one has written for it. */
function everWritten(removal: Removal, feature: ShownFeature) {
  const { extension } = removal;
  const { section, exception } = renderings(extension, feature, 2);
  const others = [formerSectionOf(feature, extension.identifier)];
  if (exampleFeatureOf(removal)) {
    const texts = section.map(({ text }) => text);
    others.push(
      ...exampleSections(extension).map((text) => withRequiredValues(text, extension)),
      FORMER_EXAMPLE_SECTIONS,
      // Once its examples have followed the schema, only their ids tell them from those of `add`.
      ...[2, 3].flatMap((id) => texts.map((text) => text.replace('"id": 1,', `"id": ${id},`))),
    );
  }
  return {
    section: [...section, ...others.flatMap(blocksIn)],
    exception: [...exception, ...blocksIn(formerExceptionOf(feature))],
  };
}
