import { stemsOf, type Word } from "../../extension/requirements/language/word.js";
import {
  isMethodName,
  isName,
  namesIn,
  namesInTitle,
  type Terms,
} from "../../extension/requirements/read/terms.js";
import { type Requirement, wordsOfRequirement } from "../../extension/requirements/requirement.js";
import type { Document, Section } from "../../markdown/model.js";
import { isNotificationMethod, OFFICIAL_METHODS } from "../../mcp/names.js";
import { mainVerbOf } from "./meaning/content.js";
import { conditionsOf } from "./meaning/logic.js";
import { isPassive } from "./meaning/subject.js";

/** To be told to do one of these with something new binds every peer that has never heard of it. */
const SUPPLYING = new Set("~include ~name ~send ~support ~give ~create ~sign ~use".split(" "));
const ADOPTING = stemsOf("support implement offer provide expose declare advertise");
const MEDIA_TYPE = /^(?:application|text|image|audio|video)\/(?:json|html|plain|png|jpeg|.*[-+.;])/;
const REFERS_BACK = /^(?:it|they|this|these|such|so|case)$/i;

/** Tells an added requirement that binds only those who use something new from one that binds all. */
export class Novelty {
  private readonly oldTitles: Set<string>;
  private readonly topics = new Map<Section, string | undefined>();

  constructor(
    oldDocument: Document,
    private readonly old: Terms,
    private readonly now: Terms,
  ) {
    this.oldTitles = new Set(oldDocument.sections.map(({ title }) => title));
  }

  /** The new method, notification or setting that the requirement is about, if any. */
  topicOf(requirement: Requirement): string | undefined {
    const ownSection = this.topicOfSection(requirement.statement.section);
    if (ownSection && !this.bindsExistingMessages(requirement, ownSection)) return ownSection;
    // A required field in a table that was there before is what breaks old senders.
    if (requirement.isField) return undefined;
    return (
      this.topicOfConditions(requirement) ??
      this.topicOfPredicate(requirement) ??
      this.topicOfAntecedent(requirement)
    );
  }

  private isNew(name: string): boolean {
    // These exist whether or not the old spec spoke of them.
    if (OFFICIAL_METHODS.has(name) || MEDIA_TYPE.test(name)) return false;
    if (!this.old.mentions(name)) return true;
    // A new setting may be called like a word or a field that the old spec has.
    return !isMethodName(name) && this.now.countDefinitions(name) > this.old.countDefinitions(name);
  }

  private isNewName = (word: Word): boolean =>
    word.kind === "literal" &&
    word.isName === true &&
    !/^[A-Z][A-Z\d-]+$/.test(word.key) &&
    this.isNew(word.key);

  /** A new section is about the new name in its heading, or the new method that it opens with. */
  private topicOfSection(section: Section | undefined): string | undefined {
    if (!section || section.level <= 1) return undefined;
    if (!this.topics.has(section)) {
      const [opening] = section.prose;
      const examples = section.fences.flatMap(
        ({ text }) => /"method":\s*"([^"]+)"/.exec(text)?.[1] ?? [],
      );
      const introduced = (opening ? namesIn(opening) : []).filter(
        (name) => isMethodName(name) || this.now.countDefinitions(name) > 0,
      );
      const names = this.oldTitles.has(section.title)
        ? namesInTitle(section)
        : [...namesInTitle(section), ...introduced, ...examples];
      const own = names.find((name) => isName(name) && this.isNew(name));
      this.topics.set(section, own ?? this.topicOfSection(section.parent));
    }
    return this.topics.get(section);
  }

  /** "… MUST sign each `old/method` request" is no less breaking for standing in a new section. */
  private bindsExistingMessages(requirement: Requirement, topic: string): boolean {
    const words = wordsOfRequirement(requirement);
    if (words.some(({ key, text }) => key === topic || /^(?:this|such)$/i.test(text))) {
      return this.demandsAdoption(requirement) || this.demandsField(requirement, topic);
    }
    if (conditionsOf({ requirement }).some((condition) => condition.some(this.isNewName)))
      return false;
    return words.some((word, at) => {
      const next = words[at + 1];
      if (!/^(?:each|every|all|any)$/i.test(word.text) || !next) return false;
      if (isMethodName(next.key)) return !this.isNew(next.key);
      // Under a method's heading, "each request" is a request of that method.
      const isOfRequest = isMethodName(topic) && !isNotificationMethod(topic);
      return next.text === "other" || (!isOfRequest && /^(?:request|message)s?$/.test(next.text));
    });
  }

  /** "Servers MUST implement this method." */
  private demandsAdoption(requirement: Requirement): boolean {
    const { negated, subject, predicate } = requirement;
    const isLimited =
      subject.some(({ marker }) => marker) || conditionsOf({ requirement }).length > 0;
    const object = predicate.slice(1, 4);
    const isOfTopic = object.some((word) => this.isNewName(word) || word.text === "this");
    return !negated && !isLimited && isOfTopic && ADOPTING.has(mainVerbOf(requirement)?.key ?? "");
  }

  /** "Clients MUST send `nonce`", where `nonce` is the new field itself. */
  private demandsField(requirement: Requirement, name: string): boolean {
    const { negated, subject, predicate, parent } = requirement;
    if (negated || isMethodName(name)) return false;
    if (this.topicOfConditions({ ...requirement, subject: isPassive(requirement) ? [] : subject }))
      return false;
    const verb = mainVerbOf(parent ?? requirement);
    const isSupplied = verb?.senses.some((sense) => SUPPLYING.has(sense));
    const bound = predicate.findIndex(({ marker }) =>
      /^(?:max|min|over|under|that)$/.test(marker ?? ""),
    );
    const object = isPassive(requirement)
      ? subject
      : predicate.slice(0, bound < 0 ? undefined : bound);
    return Boolean(isSupplied) && object.some(({ key }) => key === name);
  }

  /** "When `sort` is set, …", and "A server that offers `x/count` …". */
  private topicOfConditions(requirement: Requirement): string | undefined {
    const { opening, subject } = requirement;
    const conditions = conditionsOf({ requirement });
    const inConditions = new Set(conditions.flat());
    const outside = [opening, subject].map((part) =>
      part.filter((word) => !inConditions.has(word)),
    );
    for (const phrase of [...conditions, ...outside]) {
      const at = phrase.findIndex(this.isNewName);
      const name = phrase[at]?.key;
      if (name === undefined) continue;
      // "Unless `x` is set" holds for every old peer, and "if `label` is `x`" is about `label`.
      const negations = phrase.filter(
        (word) => word.isNegative || /^(?:not|unless|except)$/.test(word.marker ?? ""),
      );
      const isValue =
        phrase.slice(0, at).some(({ kind }) => kind === "literal") &&
        /^(?:is|equals|to|with)$/.test(phrase[at - 1]?.text ?? "");
      const isSupplied =
        phrase === outside[1] && isPassive(requirement) && this.demandsField(requirement, name);
      if ((negations.length % 2 === 0 || requirement.negated) && !isValue && !isSupplied)
        return name;
    }
    return undefined;
  }

  private topicOfPredicate(requirement: Requirement): string | undefined {
    const { predicate } = requirement;
    const word = predicate.find((candidate, at) => {
      const isCalledSo = /^(?:setting|method|notification)s?$/.test(predicate[at + 1]?.text ?? "");
      const isDefined = isMethodName(candidate.key) || this.now.countDefinitions(candidate.key) > 0;
      return (isCalledSo || isDefined) && this.isNewName(candidate);
    });
    if (!word || this.demandsAdoption(requirement) || this.demandsField(requirement, word.key))
      return undefined;
    // "MUST call `x/prepare` before `x/create`" changes how the old method is used.
    const precedesOldMethod = conditionsOf({ requirement }).some(
      (condition) =>
        condition[0]?.marker === "before" &&
        condition.some(({ key }) => isMethodName(key) && !this.isNew(key)),
    );
    return precedesOldMethod && !requirement.negated ? undefined : word.key;
  }

  /** "A server MAY offer `x/count`. It MUST then …" */
  private topicOfAntecedent(requirement: Requirement): string | undefined {
    const name = requirement.readAntecedent?.().find(this.isNewName)?.key;
    if (name === undefined) return undefined;
    const written = requirement.statement.text.split(/\W+/);
    const refersBack = written.some((word) => REFERS_BACK.test(word));
    return (refersBack || isMethodName(name)) && !this.bindsExistingMessages(requirement, name)
      ? name
      : undefined;
  }
}
