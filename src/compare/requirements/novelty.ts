import { splitWords } from "../../base/casing.js";
import { codeIn } from "../../extension/prose/blocks.js";
import { DEMANDING_VERB, findKeywords } from "../../extension/prose/keywords.js";
import { nameInTitle, namesIn } from "../../extension/requirements/mentions.js";
import { quoteStatement, type Statement } from "../../extension/requirements/statement.js";
import type { Section } from "../../markdown/model.js";
import { namespaceOf } from "../../mcp/methods.js";
import { OFFICIAL_EXTENSIONS, OFFICIAL_METHODS } from "../../mcp/names.js";
import { featureNamesOf, type SpecEdition } from "./edition.js";
import { pathOf } from "./match.js";

// A statement is read as a skeleton, in which these stand for a new name and for an older method.
const NEW = "\uE000";
const OLD = "\uE001";
const NAME = /`[^`]+`|[\w.-]+(?:\/[\w.-]*\w)+/g;
const POINTER = /\bth(?:is|ese) (?:method|request|notification|setting)s?\b/gi;
const ASIDE =
  /\([^()]*\)|\b(?:including|such as|e\.g\.|for example|see|because|like|as with)\b[^,;]*/g;
/** Every peer of today meets such a condition. */
const WITHOUT_NEW = new RegExp(
  `\\b(?:unless|except|regardless|whether|even (?:if|when))\\b[^,;]*${NEW}|^without[^,;]*${NEW}|(?:\\bnot|n['’]t|\\bno|\\bomits?|\\blacks?)(?<!${DEMANDING_VERB} not) (?:\\w+ ){0,3}${NEW}|${NEW}(?: \\w+)? (?:is|are|was) (?:not (?:set|present|declared|given|supported)|absent|missing|omitted|unset)`,
  "gi",
);
const BESIDE_OLD = new RegExp(
  `${OLD},? (?:and |or )?${NEW}|${NEW},? (?:and |or )?${OLD}|\\bbefore (?:\\w+ ){0,3}${OLD}`,
);
/** An older method, other than in "each bookmark that `create` stored" or "the same error as `get`". */
const BINDS_OLD = new RegExp(
  `(?<!\\b(?:that|which|by|as|same \\w+) )${OLD}|\\b(?:each|every|all|any) other\\b`,
  "i",
);
const EVERY_MESSAGE = /\b(each|every|all|any) (?:request|message|result|response|call)s?\b/i;
/** In a method's section, these speak of its own request and answer. */
const EXCHANGE =
  /\b(?:request|notification|param(?:eter)?|result|response|error|answer|respond|repl(?:y|ie)|return|acknowledge)(?:s|e?d|ing)?\b/i;
const REFERS_BACK = /^(?:If (?:it does|they do)|If so|In that case|It|They|Such|Th(?:is|ese))\b/;
const OBJECT = `(?: \\w+){0,2} ${NEW}(?! only)`;
const MUST_OFFER = new RegExp(
  `^ (?:also )?(?:implement|support|offer|provide|expose|declare|advertise)${OBJECT}`,
);
const MUST_SUPPLY = new RegExp(
  `^ (?:also )?(?:send|call|invoke|include|set|use|supply|specify)${OBJECT}`,
);
const MUST_BE_SUPPLIED =
  /^ be (?:implemented|supported|offered|declared|advertised|present|included|provided)\b/;
const AS_OBJECT = new RegExp(
  `^(?: \\S+){0,6} ${NEW}|\\b(?:if|when|whenever|while|that|whose)\\b[^,;]*${NEW}`,
);
/** So that one huge paragraph takes linear time. */
const MAX_SENTENCES_BACK = 8;

/** Tells an added statement that binds only those who use something new from one that binds all. */
export class Novelty {
  /** The new methods, notifications and settings, with their kinds. */
  private readonly fresh: Map<string, string>;
  private readonly topics = new Map<Section, string | undefined>();

  constructor(
    private readonly old: SpecEdition,
    now: SpecEdition,
  ) {
    this.fresh = new Map([...findNewFeatures(old, now), ...findNewCompanions(old, now)]);
  }

  newNameIn(text: string): string | undefined {
    return namesIn(text).find((name) => this.fresh.has(name));
  }

  /** The new thing that the statement is about, if any. */
  topicOf(statement: Statement): string | undefined {
    if (this.fresh.size === 0) return undefined;
    const { kind, leadIn, isIntroduced, section, row, keyword, previous } = statement;
    const ofSection = this.topicOfSection(section);
    // A required field in a table that was there before is what breaks old senders.
    if (row?.isField && keyword?.level === "must") return ofSection;
    if (leadIn && isIntroduced && (kind !== "sentence" || this.topicOf(leadIn)))
      return this.topicOf(leadIn);

    const text = quoteStatement(statement);
    const named = this.newNameInProse(text);
    if (keyword?.level !== "must") return named ?? ofSection;
    const implied =
      ofSection ?? (REFERS_BACK.test(text) ? this.newNameInProse(previous?.text ?? "") : undefined);
    const topic = named ?? implied;
    return topic && this.isLimitedTo(topic, statement, implied !== undefined) ? topic : undefined;
  }

  /** Only code and names with a slash count, since a setting may be called `order`. */
  private newNameInProse(text: string): string | undefined {
    return this.newNameIn(text.match(NAME)?.join(" ") ?? "");
  }

  /** `isImplied` says that the section or the sentence before is about the topic. */
  private isLimitedTo(topic: string, statement: Statement, isImplied: boolean): boolean {
    const whole = quoteStatement(statement)
      .replace(NAME, (name) => {
        if (this.newNameIn(name)) return NEW;
        const bare = name.replaceAll("`", "");
        const isOld =
          OFFICIAL_METHODS.has(bare) || (bare.includes("/") && this.old.mentions.has(bare));
        return isOld ? OLD : "name";
      })
      .replace(POINTER, (pointer) => (isImplied ? NEW : pointer))
      .replace(ASIDE, "");
    const skeleton = whole.replace(WITHOUT_NEW, "");
    if (skeleton !== whole && !skeleton.includes(NEW)) return false;
    const [keyword] = findKeywords(skeleton);
    const head = skeleton.slice(0, keyword?.start);
    const rest = keyword ? skeleton.slice(keyword.end).replace(/^:/, "") : "";
    const isProhibition = keyword?.negated ?? false;
    if (BESIDE_OLD.test(head)) return false;
    if (head.includes(NEW)) {
      const isSubject = new RegExp(`^(?:\\w+ )?${NEW}(?: \\w+){0,2} $`).test(head);
      return (
        isProhibition ||
        !isSubject ||
        !(MUST_BE_SUPPLIED.test(rest) || keyword?.term === "REQUIRED")
      );
    }
    const kind = this.fresh.get(topic);
    const isDemanded = MUST_OFFER.test(rest) || (kind !== "notification" && MUST_SUPPLY.test(rest));
    if ((isDemanded && !isProhibition) || BESIDE_OLD.test(rest)) return false;
    if (AS_OBJECT.test(rest)) return true;
    // Under a method's heading, "each request" is a request of that method.
    const quantifier = EVERY_MESSAGE.exec(skeleton)?.[1]?.toLowerCase();
    const bindsAll = quantifier !== undefined && (kind !== "method" || quantifier !== "each");
    if (!isImplied || bindsAll) return false;
    // Peers negotiate another extension as a whole, and it works through the core methods.
    if (kind === "extension") return !BINDS_OLD.test(head);
    return !BINDS_OLD.test(skeleton) && (skeleton.includes(NEW) || this.speaksOf(topic, statement));
  }

  /**
   * A heading alone does not limit what is written under it. The statement, or a sentence before it
   * in its paragraph, must have a name that the old spec lacks, a word of the topic's own name, or a
   * word for its request or answer.
   */
  private speaksOf(topic: string, statement: Statement): boolean {
    const own = splitWords(topic.slice(topic.lastIndexOf("/") + 1));
    let current = statement;
    for (let left = MAX_SENTENCES_BACK; left > 0; left--) {
      const text = quoteStatement(current);
      const prose = text.replace(NAME, "");
      const names = namesIn(text.match(/`[^`]+`/g)?.join(" ") ?? "");
      if (EXCHANGE.test(prose) || names.some((name) => !this.old.mentions.has(name))) return true;
      if (splitWords(prose).some((word) => own.some((part) => word.startsWith(part)))) return true;
      // With no sentence before it, "It" or a lack of a subject can only mean what the heading names.
      if (!current.previous) return REFERS_BACK.test(text) || findKeywords(text)[0]?.start === 0;
      current = current.previous;
    }
    return false;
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
function findNewCompanions(old: SpecEdition, now: SpecEdition): Array<[string, string]> {
  return now.files
    .flatMap(({ document }) => document.sections.flatMap((section) => nameInTitle(section) ?? []))
    .filter((name) => OFFICIAL_EXTENSIONS.has(name) && !old.mentions.has(name))
    .map((name) => [name, "extension"]);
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
