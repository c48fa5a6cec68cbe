import { isJsonObject, type JsonValue } from "../../base/json.js";
import type { DefinitionResult, PassReason, Witness } from "../../report/finding.js";
import type { FindingMessage } from "../../report/message.js";
import type { Facts } from "../facts.js";
import { Solver } from "../inclusion/solver.js";
import { reachableFrom, type Schema } from "../load/node.js";
import { Compiler } from "../terms/compiler.js";
import type { ChangedText } from "./changed-text.js";
import { type Draft, draftError } from "./finding.js";
import { normalFormOf } from "./normal-form.js";
import { definitionsAbove } from "./routes.js";
import { type Both, opposite, type Root, type SchemaChange, SIDES, type Side } from "./site.js";
import { changeMessages, ruleFor, summaries } from "./wording.js";

interface Context {
  schemas: Both<Schema>;
  facts: Facts;
  /** The changes whose `exemption` holds. */
  exempt: SchemaChange[];
  isBase(root: Root): boolean;
  text: ChangedText;
}

/**
 * Compares a definition that has no error so far as a whole. Each way in which it differs needs
 * a reason to pass, and is otherwise a finding, so that an edit which the walk missed does not pass.
 */
export class WholeComparison {
  private readonly exemptIn = new Map<PassReason, Set<string>>();
  private withoutExempt?: Solver;
  private mentioned?: { names: Set<string>; patterns: Set<string> };

  constructor(private readonly context: Context) {
    for (const reason of ["new-message", "envelope"] as const) {
      const changes = context.exempt.filter(({ exemption }) => exemption?.reason === reason);
      this.exemptIn.set(reason, new Set(definitionsAbove(changes.map(({ site }) => site))));
    }
  }

  judge(
    root: Root,
    answers: DefinitionResult | undefined,
    isWalked: boolean,
  ): PassReason[] | Draft {
    const verdict = this.judgeAlone(root, answers, isWalked);
    return !Array.isArray(verdict) && this.context.isBase(root) ? ["base-only"] : verdict;
  }

  private judgeAlone(
    root: Root,
    answers: DefinitionResult | undefined,
    isWalked: boolean,
  ): PassReason[] | Draft {
    const { facts } = this.context;
    const { nodes } = root;
    if (facts.solver.compiler.representativeOf(nodes.new) === nodes.old) return [];
    const allowed = new Set<PassReason>();
    let doubt = isWalked ? undefined : "the two schemas pair up in too many ways";
    let unnamed: Witness | undefined;
    for (const side of SIDES) {
      const question = { accepts: nodes[side], rejects: nodes[opposite(side)] };
      const sent = facts.findDifference({ ...question, declaredOnly: true });
      if (sent.is !== "empty") {
        const exemptions = this.exemptionsFor(root, side);
        for (const exemption of exemptions) allowed.add(exemption);
        if (exemptions.length > 0) continue;
        if (sent.is === "unknown") doubt = sent.reason;
        else {
          const witness = { value: sent.value, validUnder: side };
          return this.draft(root, ruleFor(side), summaries.values({ old: [], new: [] }), witness);
        }
      } else if (answers?.[side === "old" ? "narrowed" : "widened"].result === "yes") {
        const any = facts.findDifference(question);
        if (any.is === "unknown") doubt = any.reason;
        else if (any.is === "empty") allowed.add("nullable");
        else if (side === "new") allowed.add("object-opened");
        else if (this.hasNewProperty(root, any.value)) allowed.add("new-property");
        else unnamed = { value: any.value, validUnder: side };
      }
    }
    if (doubt) return this.draft(root, "unproven", summaries.unproven({ doubt }));
    return unnamed
      ? this.draft(root, "object-closed", summaries.limitsUnnamed(), unnamed)
      : [...allowed];
  }

  /** The exemptions count only if nothing is left of the difference once their changes are undone. */
  private exemptionsFor({ name, nodes }: Root, side: Side): PassReason[] {
    const exemptions = [...this.exemptIn].flatMap(([exemption, names]) =>
      names.has(name) ? exemption : [],
    );
    if (exemptions.length === 0) return [];
    this.withoutExempt ??= this.undoExempt();
    const { compiler, terms: t } = this.withoutExempt;
    const goal = t.and([
      compiler.termOf(nodes[side]),
      t.not(compiler.termOf(nodes[opposite(side)])),
    ]);
    return this.withoutExempt.ask(goal, [nodes[side]]).is === "empty" ? exemptions : [];
  }

  private undoExempt(): Solver {
    const { compiler, patterns, inputSize } = this.context.facts.solver;
    const undone = new Map(this.context.exempt.flatMap(({ exemption }) => exemption?.undone ?? []));
    const twins = new Map(undone);
    for (const [newer, older] of compiler.twins) {
      if (!undone.has(newer)) twins.set(newer, undone.get(older) ?? older);
    }
    return new Solver(new Compiler(twins), patterns, inputSize);
  }

  /** Whether the value has a property that the old schema does not declare, and the new one names. */
  private hasNewProperty({ nodes }: Root, value: JsonValue): boolean {
    const { declarations, patterns } = this.context.facts.solver;
    this.mentioned ??= mentionsIn(this.context.schemas.new);
    const { names, patterns: namePatterns } = this.mentioned;
    const isMentioned = (name: string) =>
      names.has(name) || [...namePatterns].some((each) => patterns.matches(each, name) !== false);
    const keepMentioned = (part: JsonValue): JsonValue => {
      if (Array.isArray(part)) return part.map(keepMentioned);
      if (!isJsonObject(part)) return part;
      // The key of a map is in no schema, but what it holds may be.
      const members = Object.entries(part).filter(
        ([name, member]) => isMentioned(name) || holdsMentioned(member),
      );
      return Object.fromEntries(members.map(([name, member]) => [name, keepMentioned(member)]));
    };
    const holdsMentioned = (part: JsonValue): boolean =>
      typeof part === "object" &&
      Object.entries(part ?? {}).some(
        ([name, member]) => isMentioned(name) || holdsMentioned(member),
      );
    return !declarations.cover([nodes.old], keepMentioned(value));
  }

  private draft(
    { name, nodes }: Root,
    rule: string,
    summary: FindingMessage,
    witness?: Witness,
  ): Draft {
    const path = name === "#" ? "" : name;
    const senders = witness && [witness.validUnder];
    return draftError(
      rule,
      () => ({
        ...this.context.text.ofWhole(nodes),
        normalForm: [normalFormOf(nodes.old), normalFormOf(nodes.new)],
      }),
      {
        message: changeMessages.edit([path], { rule, location: { path }, summary, senders }),
        place: nodes.new,
        definition: name,
        witness,
      },
    );
  }
}

function mentionsIn({ root, definitions, nested }: Schema) {
  const names = new Set<string>();
  const patterns = new Set<string>();
  for (const { own, sub } of reachableFrom([root, ...definitions.values(), ...nested.values()])) {
    for (const name of sub.properties?.keys() ?? []) names.add(name);
    for (const name of sub.dependentSchemas?.keys() ?? []) names.add(name);
    for (const name of own.required ?? []) names.add(name);
    for (const name in own.dependentRequired) names.add(name);
    for (const pattern of sub.patternProperties?.keys() ?? []) patterns.add(pattern);
  }
  return { names, patterns };
}
