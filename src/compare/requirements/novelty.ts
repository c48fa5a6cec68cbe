import { append } from "../../base/group-by.js";
import { codeIn } from "../../extension/prose/blocks.js";
import { nameInTitle, namesIn } from "../../extension/requirements/mentions.js";
import { quoteStatement, type Statement } from "../../extension/requirements/statement.js";
import type { Section } from "../../markdown/model.js";
import { namespaceOf } from "../../mcp/methods.js";
import { OFFICIAL_EXTENSIONS, OFFICIAL_METHODS } from "../../mcp/names.js";
import { conditionsOf } from "./conditions.js";
import { wasWrittenByAdd } from "./earlier-sentences.js";
import { featureNamesOf, type SpecEdition } from "./edition.js";
import { pathOf } from "./match.js";

const NAME = /`[^`]+`|[\w.-]+(?:\/[\w.-]*\w)+/g;
const POINTER =
  /\bth(?:is|ese) (?:method|request|notification|setting|key|entry|entries|error|feature)s?\b/i;

/** Tells an added statement that binds only those who use something new from one that binds all. */
export class Novelty {
  /** The new features, with their kinds. */
  private readonly fresh: Map<string, string>;
  private readonly topics = new Map<Section, string | undefined>();
  /** What the headings call each new official extension: "view" for "The View (`…/ui`)". */
  private readonly titles = new Map<string, string[]>();

  constructor(
    private readonly old: SpecEdition,
    now: SpecEdition,
  ) {
    const companions = findNewCompanions(old, now);
    for (const [name, { title }] of companions) {
      const words = plainWords(title.replace(name, "")).replace(/^ (?:\d+ )*(?:the )?/, " ");
      if (words.trim()) append(this.titles, name, words);
    }
    this.fresh = new Map([
      ...findNewFeatures(old, now),
      ...companions.map(([name]) => [name, "extension"] as const),
    ]);
  }

  newNameIn(text: string): string | undefined {
    return namesIn(text).find((name) => this.fresh.has(name));
  }

  /** The new feature that the statement is about, if any. A MUST needs it in a condition. */
  topicOf(statement: Statement): string | undefined {
    if (this.fresh.size === 0) return undefined;
    const { kind, leadIn, isIntroduced, section, row, keyword } = statement;
    const ofSection = this.topicOfSection(section);
    // The row of a field defines it. That is safe within a new feature, but not for the feature itself.
    if (row?.isField && keyword?.level === "must")
      return this.newNameIn(row.key) === ofSection ? undefined : ofSection;
    if (leadIn && isIntroduced && (kind !== "sentence" || this.topicOf(leadIn)))
      return this.topicOf(leadIn);
    if (keyword?.level !== "must")
      return this.newNameInProse(quoteStatement(statement)) ?? ofSection;

    for (const condition of conditionsOf(statement)) {
      const named = this.newNameInProse(condition);
      if (named) return named;
      if (ofSection && this.pointsAt(ofSection, condition)) return ofSection;
    }
    return ofSection && wasWrittenByAdd(statement.text, ofSection) ? ofSection : undefined;
  }

  /** The new feature to which a MUST could be limited: that of its section, or one named nearby. */
  featureNear(statement: Statement): string | undefined {
    const text = `${quoteStatement(statement)} ${statement.previous?.text ?? ""}`;
    return this.topicOfSection(statement.section) ?? this.newNameInProse(text);
  }

  /** Only code and names with a slash count, since a setting may be called `order`. */
  private newNameInProse(text: string): string | undefined {
    return this.newNameIn(text.match(NAME)?.join(" ") ?? "");
  }

  private pointsAt(feature: string, condition: string): boolean {
    const titles = this.titles.get(feature) ?? [];
    return POINTER.test(condition) || titles.some((title) => plainWords(condition).includes(title));
  }

  /** A section is about the new name in its heading. A new one is also about the name that it opens with. */
  private topicOfSection(section: Section | undefined): string | undefined {
    if (!section || section.level <= 1) return undefined;
    if (!this.topics.has(section)) {
      const [opening] = section.prose;
      const title = nameInTitle(section);
      const isNew = !title && !this.old.paths.has(pathOf(section));
      const code = isNew && opening && !opening.row ? codeIn(opening) : [];
      const methods = isNew
        ? section.fences.flatMap(({ text }) => /\bmethod"?: "([^"]+)"/.exec(text)?.[1] ?? [])
        : [];
      const own = this.newNameIn([title, ...code, ...methods].join(" "));
      this.topics.set(section, own ?? this.topicOfSection(section.parent));
    }
    return this.topics.get(section);
  }
}

/** Official extensions that the spec now has a section on. Peers negotiate each by itself. */
function findNewCompanions(old: SpecEdition, now: SpecEdition): Array<[string, Section]> {
  return now.files
    .flatMap(({ document }) => document.sections)
    .flatMap((section): Array<[string, Section]> => {
      const name = nameInTitle(section);
      return name && OFFICIAL_EXTENSIONS.has(name) && !old.mentions.has(name)
        ? [[name, section]]
        : [];
    });
}

/** The schema says what is new. Without one, the document must define the name, and not only use it. */
function findNewFeatures(old: SpecEdition, now: SpecEdition): Map<string, string> {
  if (old.schema && now.schema) {
    const known = featureNamesOf(old.schema);
    return new Map([...featureNamesOf(now.schema)].filter(([name]) => !known.has(name)));
  }
  const isMessage = (kind: string) => kind === "method" || kind === "notification";
  const declared = now.wireNames.filter(({ kind, isDeclared }) => isDeclared && isMessage(kind));
  const namespaces = new Set(declared.map(({ name }) => namespaceOf(name)));
  const known = new Set(old.wireNames.map(({ name }) => name));
  const features = now.wireNames.filter(({ name, kind, block }) => {
    if (known.has(name) || OFFICIAL_METHODS.has(name)) return false;
    if (kind === "setting") return true;
    const isDefined = namespaces.has(namespaceOf(name)) || block?.text.startsWith(name);
    return isMessage(kind) && isDefined && !old.mentions.has(name);
  });
  return new Map(features.map(({ name, kind }) => [name, kind]));
}

/** In lower case and the singular, with a space on both sides of each. */
function plainWords(text: string): string {
  const words = text.toLowerCase().match(/[\w-]+/g) ?? [];
  return ` ${words.map((word) => word.replace(/s$/, "")).join(" ")} `;
}
