import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";
import type { FindingMessage } from "../report/message.js";
import { checkAssertions } from "./assertions.js";
import { conjunctsOf, type Reading, type SchemaNode } from "./load/node.js";
import type { Patterns } from "./pattern/patterns.js";
import { reasons } from "./reasons.js";

export interface KeywordFailure {
  /** From the evaluated value to the part at fault. */
  path: (string | number)[];
  node: SchemaNode;
  keyword: string;
  reason: FindingMessage;
}

/** With a failure the value is invalid. Without one it is valid, unless there is a doubt. */
export interface Evaluation {
  failures: KeywordFailure[];
  doubt?: string;
  /** The names or indices that `unevaluated*` leaves alone. Kept only where one will ask. */
  evaluated?: Set<string | number>;
}

const MAX_FAILURES = 50;

/** Plain validation. It shares no reasoning with the inclusion engine, whose witnesses it checks. */
export class Evaluator {
  /** Shared references would otherwise take exponential time. */
  private readonly memo = new Map<number, Map<JsonValue, Evaluation>>();

  /** With `first`, evaluation stops once the verdict is in, and the failures may be incomplete. */
  constructor(
    private readonly patterns: Patterns,
    private readonly failures: "first" | "all",
    private readonly reading: Reading = "sdk",
    private readonly onStep?: () => void,
    /** Without it, `format` is an annotation. */
    private readonly hasFormat?: (format: string, value: JsonValue) => boolean,
  ) {}

  evaluate(node: SchemaNode, value: JsonValue, track = false): Evaluation {
    const { own, sub } = node;
    const outcome: Evaluation = { failures: [], doubt: undefined, evaluated: undefined };
    this.onStep?.();
    if (track || sub.unevaluatedProperties || sub.unevaluatedItems) outcome.evaluated = new Set();
    checkAssertions(own, value, this.reading, (keyword, reason) =>
      fail(outcome, node, keyword, reason),
    );
    own.opaque?.forEach(({ reason, within }) => {
      const near = within && typeof value === "number" && value >= within[0] && value <= within[1];
      if (!within || near) outcome.doubt = reason;
    });
    if (typeof value === "string" && own.pattern !== undefined) {
      if (this.matches(own.pattern, value, outcome) === false) {
        fail(outcome, node, "pattern", reasons.pattern(own.pattern));
      }
    }
    if (own.format !== undefined && this.hasFormat?.(own.format, value) === false) {
      fail(outcome, node, "format", reasons.format(own.format));
    }
    if (this.isDone(outcome)) return outcome;
    // Members come first: a wrong tag settles most variants at once.
    if (isJsonObject(value)) this.applyToMembers(node, value, outcome);
    else if (Array.isArray(value)) this.applyToItems(node, value, outcome);
    if (!this.isDone(outcome)) this.applyInPlace(node, value, outcome);
    const rest = Array.isArray(value) ? sub.unevaluatedItems : sub.unevaluatedProperties;
    if (rest && typeof value === "object" && value !== null) this.applyToRest(rest, value, outcome);
    return outcome;
  }

  private isDone(outcome: Evaluation): boolean {
    return this.failures === "first" && fails(outcome);
  }

  private remembered(node: SchemaNode, value: JsonValue, track: boolean): Evaluation {
    const key = node.id * 2 + Number(track);
    const outcomes = this.memo.get(key) ?? new Map<JsonValue, Evaluation>();
    this.memo.set(key, outcomes);
    const outcome = outcomes.get(value) ?? this.evaluate(node, value, track);
    outcomes.set(value, outcome);
    return outcome;
  }

  private applyInPlace(node: SchemaNode, value: JsonValue, outcome: Evaluation): void {
    const { sub } = node;
    const track = outcome.evaluated !== undefined;
    const run = (child: SchemaNode) => this.evaluate(child, value, track);
    for (const child of conjunctsOf(node)) absorb(outcome, this.remembered(child, value, track));
    const explain = this.failures === "all";
    if (sub.anyOf) {
      const branches: Evaluation[] = [];
      for (const child of sub.anyOf) {
        const branch = run(child);
        branches.push(branch);
        if (!track && passes(branch)) break;
      }
      judgeUnion(node, "anyOf", branches, outcome, explain);
    }
    if (sub.oneOf) judgeUnion(node, "oneOf", sub.oneOf.map(run), outcome, explain);
    if (sub.not) {
      const inner = run(sub.not);
      if (passes(inner)) fail(outcome, node, "not", reasons.not());
      else if (!fails(inner)) outcome.doubt = inner.doubt;
    }
    if (sub.if) {
      const condition = run(sub.if);
      const branch = fails(condition) ? sub.else : passes(condition) ? sub.then : undefined;
      if (!fails(condition)) absorb(outcome, condition);
      if (branch) absorb(outcome, run(branch));
    }
    sub.dependentSchemas?.forEach((child, name) => {
      if (isJsonObject(value) && Object.hasOwn(value, name)) absorb(outcome, run(child));
    });
  }

  private applyToItems(node: SchemaNode, items: JsonValue[], outcome: Evaluation): void {
    const { prefixItems, contains } = node.sub;
    const { minContains = 1, maxContains = Number.POSITIVE_INFINITY } = node.own;
    let sure = 0;
    let possible = 0;
    items.forEach((item, index) => {
      const child = prefixItems?.[index] ?? node.sub.items;
      if (child) this.descend(child, item, index, outcome);
      const match = contains && this.evaluate(contains, item);
      if (!match || fails(match)) return;
      possible++;
      outcome.evaluated?.add(index);
      if (passes(match)) sure++;
      else outcome.doubt = match.doubt;
    });
    if (contains && possible < minContains) {
      fail(outcome, node, "contains", reasons.bound("minContains", { limit: minContains }));
    }
    if (sure > maxContains) {
      fail(outcome, node, "maxContains", reasons.bound("maxContains", { limit: maxContains }));
    }
  }

  private applyToMembers(node: SchemaNode, object: JsonObject, outcome: Evaluation): void {
    const { properties, patternProperties, additionalProperties, propertyNames } = node.sub;
    for (const name of Object.keys(object)) {
      if (this.isDone(outcome)) return;
      const member = object[name] as JsonValue;
      const named = properties?.get(name);
      let covered = named !== undefined;
      if (named) this.descend(named, member, name, outcome);
      patternProperties?.forEach((child, pattern) => {
        const matches = this.matches(pattern, name, outcome);
        if (matches) this.descend(child, member, name, outcome);
        covered ||= matches !== false;
      });
      if (additionalProperties && !covered) {
        this.descend(additionalProperties, member, name, outcome);
      }
      if (!propertyNames) continue;
      const { failures, doubt } = this.evaluate(propertyNames, name);
      const renamed = failures.map((failure) => ({
        ...failure,
        reason: reasons.name(failure.reason),
      }));
      absorb(outcome, { failures: renamed, doubt }, name);
    }
  }

  private applyToRest(
    child: SchemaNode,
    value: JsonObject | JsonValue[],
    outcome: Evaluation,
  ): void {
    // After a doubt or a failure it is not known what counts as evaluated.
    if (!passes(outcome)) return;
    for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      if (!outcome.evaluated?.has(key)) this.descend(child, part, key, outcome);
    }
  }

  private descend(
    child: SchemaNode,
    part: JsonValue,
    key: string | number,
    outcome: Evaluation,
  ): void {
    absorb(outcome, this.evaluate(child, part), key);
    outcome.evaluated?.add(key);
  }

  private matches(pattern: string, text: string, outcome: Evaluation): boolean | undefined {
    const matches = this.patterns.matches(pattern, text);
    if (matches === undefined) outcome.doubt = `the pattern \`${pattern}\` could not be run`;
    return matches;
  }
}

export function fails(outcome: Evaluation): boolean {
  return outcome.failures.length > 0;
}

export function passes(outcome: Evaluation): boolean {
  return !fails(outcome) && outcome.doubt === undefined;
}

function fail(
  outcome: Evaluation,
  node: SchemaNode,
  keyword: string,
  reason: FindingMessage,
): void {
  if (outcome.failures.length < MAX_FAILURES) {
    outcome.failures.push({ path: [], node, keyword, reason });
  }
}

/** Takes in the outcome for the same value or, given its `key`, for a part of it. */
function absorb(outcome: Evaluation, inner: Evaluation, key?: string | number): void {
  outcome.doubt ??= inner.doubt;
  if (!fails(inner) && !inner.evaluated) return;
  for (const failure of inner.failures) {
    if (outcome.failures.length >= MAX_FAILURES) break;
    outcome.failures.push(
      key === undefined ? failure : { ...failure, path: [key, ...failure.path] },
    );
  }
  if (key === undefined) for (const part of inner.evaluated ?? []) outcome.evaluated?.add(part);
}

function judgeUnion(
  node: SchemaNode,
  keyword: "anyOf" | "oneOf",
  branches: Evaluation[],
  outcome: Evaluation,
  explain: boolean,
): void {
  const possible = branches.filter((branch) => !fails(branch));
  const sure = possible.filter(passes);
  if (possible.length === 0) {
    const [best, second] = explain
      ? branches.toSorted((a, b) => distanceOf(a) - distanceOf(b))
      : [];
    if (best && (!second || distanceOf(best) < distanceOf(second))) absorb(outcome, best);
    else fail(outcome, node, keyword, reasons.noAlternative(keyword));
  } else if (keyword === "oneOf" && sure.length > 1) {
    fail(outcome, node, keyword, reasons.severalAlternatives());
  } else if (keyword === "oneOf" || outcome.evaluated || sure.length === 0) {
    for (const branch of possible) absorb(outcome, branch);
  }
}

/** The alternative that the author meant is the one of the right type and with the right tag. */
function distanceOf({ failures }: Evaluation): number {
  const weigh = ({ keyword, path }: KeywordFailure) => {
    if (keyword === "type" && path.length === 0) return MAX_FAILURES ** 2;
    return keyword === "const" && path.length <= 1 ? MAX_FAILURES : 1;
  };
  return failures.reduce((sum, failure) => sum + weigh(failure), 0);
}
