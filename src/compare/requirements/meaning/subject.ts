import {
  isConjunction,
  isMeaningful,
  meanTheSame,
  spell,
  type Word,
} from "../../../extension/requirements/language/word.js";
import type { Requirement } from "../../../extension/requirements/requirement.js";
import type { Side, Test } from "./sides.js";

/** Either peer can be each of these. */
const EITHER_PEER = new Set(["peer", "receiver", "sender", "client server"]);

export const subjectChanged: Test = (old, now) => {
  const [from, to] = [actorsOf(old.requirement), actorsOf(now.requirement)];
  const change = (a: Word[], b: Word[]) =>
    `its subject changed from "${spell(a)}" to "${spell(b)}"`;
  if (from.length > 0 && to.length > 0 && !areSameActors(from, to)) {
    const name = (requirement: Requirement, actors: Word[]) =>
      isPassive(requirement) ? actors : nounsOf(requirement.subject);
    return change(name(old.requirement, from), name(now.requirement, to));
  }
  // A change of voice makes another word the subject, and binds the same party.
  if (isPassive(old.requirement) !== isPassive(now.requirement)) return undefined;
  const [before, after] = [nounsOf(old.requirement.subject), nounsOf(now.requirement.subject)];
  if (before.length === 0 || after.length === 0) return undefined;
  const hasOwn = ({ novel }: Side, words: Word[]) =>
    words.some((word) => novel.has(word) && !/^(?:receiving|sending|conforming)$/i.test(word.text));
  // "Servers" became "Stateless servers", or "The client" became "The crawler".
  if (from.length + to.length > 0) {
    return hasOwn(old, before) || hasOwn(now, after) ? change(before, after) : undefined;
  }
  const isShared = before.some(
    (a) => isMeaningful(a) && !a.isVague && after.some((b) => meanTheSame(a, b)),
  );
  // With the noun still there, one side alone has a word that narrows it. Else both have their own.
  const sidesWithOwn = Number(hasOwn(old, before)) + Number(hasOwn(now, after));
  return sidesWithOwn === (isShared ? 1 : 2) ? change(before, after) : undefined;
};

/** The parties that the requirement binds. Empty if it names none. */
export function actorsOf(requirement: Requirement): Word[] {
  if (!isPassive(requirement)) return rolesIn(nounsOf(requirement.subject));
  const { predicate, subject } = requirement;
  const agent = predicate.findIndex(({ marker }) => marker === "by");
  const isInMainClause = predicate
    .slice(0, agent)
    .every(({ marker }) => marker !== "that" && marker !== "if");
  return rolesIn(nounsOf(agent >= 0 && isInMainClause ? predicate.slice(agent + 1) : subject));
}

export function isPassive({ predicate }: Requirement): boolean {
  const verb = predicate.find(({ text }) => !/^(?:\w+ly|also|always|still|first|then)$/.test(text));
  return verb?.text === "be";
}

function areSameActors(a: readonly Word[], b: readonly Word[]): boolean {
  const nameOf = (actors: readonly Word[]) =>
    [...new Set(actors.map(({ key }) => key))].sort().join(" ");
  const [from, to] = [nameOf(a), nameOf(b)];
  const isReversed = [from, to].sort().join() === "receiver,sender";
  return from === to || (EITHER_PEER.has(from) && EITHER_PEER.has(to) && !isReversed);
}

/** A noun phrase without what hangs on it, such as "that offers this method". */
function nounsOf(words: readonly Word[]): Word[] {
  const end = words.findIndex(
    (word, index) =>
      word.kind === "punctuation" ||
      (word.kind === "marker" && index > 0 && !isConjunction(word)) ||
      (words[index - 1]?.kind === "role" && /(?:ing|ed)$/.test(word.text)),
  );
  return end < 0 ? [...words] : words.slice(0, end);
}

/** In "the server's response" and "client settings" the role only describes another noun. */
function rolesIn(nouns: readonly Word[]): Word[] {
  const words = nouns.filter((word) => isMeaningful(word) || word.kind === "marker");
  return words.filter((word, index) => {
    const [previous, next] = [words[index - 1], words[index + 1]];
    const isSuffix = word.key === "peer" && previous?.kind === "role";
    return (
      word.kind === "role" && !isSuffix && (!next || !isMeaningful(next) || next.key === "peer")
    );
  });
}
