import type { Facts } from "../facts.js";
import { listOf } from "../values.js";
import type { ChangedText } from "./changed-text.js";
import { type Edit, findEdits } from "./edits.js";
import { essenceOf } from "./essence.js";
import { type Draft, draftError } from "./finding.js";
import { definitionsAbove, pathOf, subjectOf } from "./routes.js";
import { opposite, type Root, SIDES } from "./site.js";
import { Walk } from "./walk.js";
import { consequenceOf, ruleFor } from "./wording.js";

/** Applies the policy to the definitions that both schemas have. */
export function judge(
  roots: Root[],
  facts: Facts,
  isBase: (root: Root) => boolean,
  text: ChangedText,
): Draft[] {
  const walk = new Walk(facts.solver);
  const isComplete = walk.run(roots);
  const drafts = findEdits(walk.changes, facts, isBase).map((copies) => draftOf(copies, text));
  const explained = new Set(
    drafts.flatMap(({ definition, reaches = [] }) => [definition, ...reaches]),
  );
  const unexplained = roots.filter(({ name }) => !isComplete || !explained.has(name));
  const verdicts = unexplained.flatMap((root) => {
    const verdict = judgeWhole(root, facts, isComplete, text);
    return verdict.length > 0 && isBase(root) ? [] : verdict;
  });
  return [...drafts, ...verdicts];
}

function draftOf(copies: [Edit, ...Edit[]], text: ChangedText): Draft {
  const [{ rule, change, route, place, keyword, witness, senders, doubt }] = copies;
  const subject = subjectOf(change, route);
  const elsewhere = copies.filter(
    (copy) => copy.place.pointer !== place.pointer || copy.place.file !== place.file,
  );
  const path = pathOf(change, route);
  const nameOf = (copy: Edit) =>
    (pathOf(copy.change, copy.route) === path ? subjectOf : pathOf)(copy.change, copy.route);
  const others = [...new Set(elsewhere.map(nameOf))].filter((name) => name !== subject);
  const sentences = [
    `${subject} ${change.summary}.`,
    doubt ? `That could not be proved safe: ${doubt}.` : consequenceOf(rule, senders),
    others.length > 0 && `The same edit was made at ${listOf(others, "and", 3)}.`,
  ];
  const reaches = definitionsAbove(copies.flatMap(({ sites }) => sites)).filter(
    (name) => name !== route.root.name,
  );
  // With the copies in the digest, accepting an edit does not accept a later one like it elsewhere.
  const identity = {
    text: () => [text.ofChange(change), elsewhere.map((copy) => copy.place.pointer).sort()],
    format1: [change.content, elsewhere.length, others.sort()],
  };
  return draftError(rule, identity, {
    message: sentences.filter(Boolean).join(" "),
    place,
    keyword,
    definition: route.root.name,
    reaches: reaches.length > 0 ? reaches : undefined,
    witness,
  });
}

/** Compares a definition that has no finding so far as a whole, in case the walk missed an edit. */
function judgeWhole(
  { name, nodes }: Root,
  facts: Facts,
  isComplete: boolean,
  text: ChangedText,
): Draft[] {
  const subject = name === "#" ? "The root" : `\`${name}\``;
  const draft = (rule: string, message: string, witness?: Draft["witness"]) => [
    draftError(
      rule,
      { text: () => text.ofWhole(nodes), format1: [essenceOf(nodes.old), essenceOf(nodes.new)] },
      {
        message,
        place: nodes.new,
        definition: name,
        witness,
      },
    ),
  ];
  let doubt: string | undefined;
  if (!isComplete && facts.solver.compiler.representativeOf(nodes.new) !== nodes.old) {
    doubt = "the two schemas pair up in too many ways";
  }
  for (const side of SIDES) {
    const result = facts.findDifference({
      accepts: nodes[side],
      rejects: nodes[opposite(side)],
      declaredOnly: true,
    });
    if (result.is === "unknown") doubt = result.reason;
    if (result.is !== "found") continue;
    const rule = ruleFor(side);
    return draft(rule, `${subject} allows other values. ${consequenceOf(rule, [side])}`, {
      value: result.value,
      validUnder: side,
    });
  }
  return doubt ? draft("unproven", `${subject} could not be proved safe: ${doubt}.`) : [];
}
