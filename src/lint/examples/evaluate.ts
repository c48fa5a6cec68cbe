import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { type JsonNode, memberAt, membersOf } from "../../extension/document/json-node.js";
import type { FindingMessage } from "../../report/message.js";
import { type Evaluation, Evaluator, fails, type KeywordFailure } from "../../schema/evaluate.js";
import type { SchemaNode } from "../../schema/load/node.js";
import type { Patterns } from "../../schema/pattern/patterns.js";
import { reasons } from "../../schema/reasons.js";
import { withinStack } from "../../schema/validate.js";
import { kindOf } from "../../schema/values.js";

/** A part of an example that its schema refuses, whatever the example's gaps stand for. */
export interface ExampleViolation {
  node: JsonNode;
  /** From the evaluated value to `node`. */
  path: KeywordFailure["path"];
  /** The schema that holds the broken keyword. */
  schema: SchemaNode;
  keyword: string;
  /** Completes a sentence about `node`. */
  reason: FindingMessage;
  /** The required member that `node` lacks. */
  lacks?: string;
}

export interface Tolerance {
  /** Whether any object may lack members, and not only those that say so. */
  isPartial?: boolean;
  /** Members that need not be shown in the outermost object. */
  implied?: readonly string[];
  /** Members to read as absent, since the schema is not meant to describe them. */
  ignored?: ReadonlyArray<JsonNode | undefined>;
  /** Members of the outermost object, where it lacks them. */
  defaults?: JsonObject;
}

/** A string that is cut short, has a gap, or lists choices. */
const STANDS_FOR_OTHERS = /\.\.\.|…|<[^<>]{1,200}>|\w ?\| ?\w/;
/** Most specs leave the metadata that every request carries out of their examples. */
const CORE_META =
  /^_meta$|^io\.modelcontextprotocol\/(?:protocolVersion|client\w+|subscriptionId)$/;
const ASKS_FOR_MORE = /^(?:required|dependentRequired|minItems|minProperties|contains)$/;
const COMPARES_WHOLE = /^(?:const|enum|uniqueItems)$/;

export function evaluateExample(
  schema: SchemaNode,
  example: JsonNode,
  tolerance: Tolerance,
  patterns: Patterns,
): ExampleViolation[] {
  const evaluator = new ExampleEvaluator(example, tolerance, patterns);
  const { failures } = withinStack(schema, () => evaluator.evaluate(schema, evaluator.value));
  return failures.map((failure) => ({
    node: failure.path.reduce(childOf, example),
    path: failure.path,
    schema: failure.node,
    keyword: failure.keyword,
    reason: failure.reason,
    lacks: lackedBy(failure),
  }));
}

function childOf(node: JsonNode, key: string | number): JsonNode {
  return (typeof key === "number" ? node.children[key] : memberAt(node, key)) ?? node;
}

function lackedBy({ keyword, reason }: KeywordFailure): string | undefined {
  return keyword === "required" ? reason.subject[0] : undefined;
}

/** What an example leaves open is a doubt, which `anyOf`, `not` and `if` then treat as unknown. */
class ExampleEvaluator extends Evaluator {
  readonly value: JsonValue;
  private readonly placeholders = new Set<JsonValue>();
  private readonly abridged = new Set<JsonValue>();
  /** The containers with a placeholder or an omission at any depth. */
  private readonly incomplete = new Set<JsonValue>();
  /** A union's alternatives are asked twice, which would double the work at each level. */
  private readonly outcomes = new Map<number, Map<JsonValue, Evaluation>>();

  constructor(
    example: JsonNode,
    private readonly tolerance: Tolerance,
    patterns: Patterns,
  ) {
    super(patterns, "all");
    this.value = this.read(example);
    if (isJsonObject(this.value))
      Object.assign(this.value, { ...tolerance.defaults, ...this.value });
  }

  override evaluate(node: SchemaNode, value: JsonValue, track = false): Evaluation {
    const key = node.id * 2 + Number(track);
    const known = this.outcomes.get(key) ?? new Map<JsonValue, Evaluation>();
    this.outcomes.set(key, known);
    const outcome = known.get(value) ?? this.judge(node, value, track);
    known.set(value, outcome);
    return outcome;
  }

  private judge(node: SchemaNode, value: JsonValue, track: boolean): Evaluation {
    if (this.placeholders.has(value) && !node.own.never) {
      return { failures: [], doubt: "a placeholder" };
    }
    const branches = (node.sub.anyOf ?? node.sub.oneOf)?.map((each) => this.evaluate(each, value));
    if (branches?.every(fails)) return { failures: explainUnion(branches, value) };
    const outcome = super.evaluate(node, value, track);
    const failures = outcome.failures.filter(
      (failure) =>
        failure.node !== node || failure.path.length > 0 || !this.isDueToOmission(failure, value),
    );
    return failures.length === outcome.failures.length
      ? outcome
      : { ...outcome, failures, doubt: "an omission" };
  }

  private isDueToOmission(failure: KeywordFailure, value: JsonValue): boolean {
    if (COMPARES_WHOLE.test(failure.keyword)) return this.incomplete.has(value);
    if (!ASKS_FOR_MORE.test(failure.keyword)) return false;
    const name = lackedBy(failure) ?? "";
    const isImplied = value === this.value && this.tolerance.implied?.includes(name) === true;
    return this.abridged.has(value) || isImplied || CORE_META.test(name);
  }

  private read(node: JsonNode): JsonValue {
    const { type, value = null } = node;
    if (type === "placeholder" || (type === "string" && STANDS_FOR_OTHERS.test(String(value)))) {
      const placeholder = {};
      this.placeholders.add(placeholder);
      this.incomplete.add(placeholder);
      return placeholder;
    }
    if (type !== "array" && type !== "object") return value;
    const members = membersOf(node).filter((member) => !this.tolerance.ignored?.includes(member));
    const container =
      type === "array"
        ? node.children.map((item) => this.read(item))
        : Object.fromEntries(members.map((member) => [member.key.name, this.read(member)]));
    if (node.isAbridged || this.tolerance.isPartial) this.abridged.add(container);
    const hasGap = Object.values(container).some((part) => this.incomplete.has(part));
    if (hasGap || this.abridged.has(container)) this.incomplete.add(container);
    return container;
  }
}

/** The failure of a union says which types or values all of its alternatives allow. */
type UnionFailure = KeywordFailure & { allowed?: JsonValue[] };

/** The alternative that the author meant is the one of the right type and with the right tag. */
function explainUnion(branches: Evaluation[], value: JsonValue): KeywordFailure[] {
  const all = branches.map(({ failures }) => failures);
  const isType = ({ keyword, path }: KeywordFailure) => keyword === "type" && path.length === 0;
  const ofType = all.filter((failures) => !failures.some(isType));
  if (ofType.length === 0) {
    return merge(
      all.flat().filter(isType),
      ({ own }) => own.type ?? [],
      (types) => reasons.type({ types: types.map(String), found: kindOf(value) }),
    );
  }

  const isTag = ({ keyword, path }: KeywordFailure) =>
    /^(?:const|enum)$/.test(keyword) && path.length < 2;
  const isTagAt = (tag: KeywordFailure) => (other: KeywordFailure) =>
    isTag(other) && other.path[0] === tag.path[0];
  const unknownTag = ofType[0]?.find(
    (tag) => isTag(tag) && ofType.every((failures) => failures.some(isTagAt(tag))),
  );
  if (unknownTag) {
    return merge(
      ofType.flat().filter(isTagAt(unknownTag)),
      ({ own }) => own.enum ?? [own.const ?? null],
      (values) => reasons.value({ values }),
    );
  }

  const tagged = ofType.filter((failures) => !failures.some(isTag));
  const [best = [], ...others] = (tagged.length > 0 ? tagged : ofType).sort(
    (a, b) => a.length - b.length,
  );
  const keyOf = ({ path, reason }: KeywordFailure) => `${path} ${reason.key}`;
  const rivals = others.filter(({ length }) => length === best.length);
  const shared = best.filter((failure) =>
    rivals.every((rival) => rival.some((other) => keyOf(other) === keyOf(failure))),
  );
  if (shared.length > 0) return shared;
  return best.slice(0, 1).map((failure) => ({
    ...failure,
    reason: failure.reason.amend(({ message }) => ({
      message: `${message}, or fit another alternative`,
    })),
  }));
}

function merge(
  failures: UnionFailure[],
  allowedBy: (node: SchemaNode) => JsonValue[],
  describe: (allowed: JsonValue[]) => FindingMessage,
): UnionFailure[] {
  const allowed = [...new Set(failures.flatMap((each) => each.allowed ?? allowedBy(each.node)))];
  return failures.slice(0, 1).map((first) => ({ ...first, allowed, reason: describe(allowed) }));
}
