import { targetsOf } from "../extension/core-places.js";
import {
  ATTACHMENT_FORMS,
  ERROR_KEYWORD,
  servesUndeclared,
  UNDECLARED_KEYWORD,
} from "../extension/declarations.js";
import {
  type Attachment,
  byKind,
  type CoreCarrier,
  type ErrorFeature,
  type Feature,
  type Features,
  type KindTable,
  listFeatures,
} from "../extension/features.js";
import { type ExtensionSchema, SENDER_KEYWORD, USUAL_SENDERS } from "../extension/schema.js";
import { rangeOf } from "../mcp/error-codes.js";
import type { Peer } from "../mcp/peers.js";
import type { FindingData, Severity } from "../report/finding.js";
import { defineMessages, type FindingMessage } from "../report/message.js";
import type { SchemaNode } from "../schema/load/node.js";
import { type FinishOptions, finish } from "../schema/policy/finding.js";
import { keywordsOf } from "../schema/structure.js";
import { show } from "../schema/values.js";
import { senderChanged, undeclaredDropped } from "./rules.js";

const asBreak = (name: string, change: string) => ({
  message: `\`${name}\` ${change}.`,
  hint: (versionAdvice = "move to a new identifier") =>
    `Keep it as it was and declare the new one beside it, or ${versionAdvice}.`,
});

interface MetaChange extends Record<"old" | "now", CoreCarrier> {
  isStricter: boolean;
  wasRequired: boolean;
  isRequired: boolean;
}

interface MessageChange extends Record<"old" | "now", string> {
  isShared: boolean;
}

const say = defineMessages({
  metaGone: (name: string) => asBreak(name, "is no longer a `_meta` entry"),
  memberGone: (name: string) => asBreak(name, "is no longer a member of a core message or object"),
  newlyRequired: (name: string) => ({
    message: `\`${name}\` is new and required, but old peers do not send it.`,
    hint: (versionAdvice = "move to a new identifier") =>
      `Take out its \`required\`, or ${versionAdvice}.`,
  }),
  metaMoved: (name: string, { old, now, isStricter, wasRequired, isRequired }: MetaChange) => {
    const keyOf = ({ key }: CoreCarrier) => (key === undefined ? "the identifier" : `\`${key}\``);
    const spell = (targets: string[]) => targets.map((target) => `\`${target}\``).join(", ");
    const further = wasRequired && isRequired ? droppedTargets(now, old) : [];
    const changes = [
      ...(old.key === now.key ? [] : [`is under ${keyOf(now)} instead of ${keyOf(old)}`]),
      ...(old.part === now.part || old.objects || now.objects
        ? []
        : [`is in the ${now.part} instead of the ${old.part}`]),
      ...droppedTargets(old, now).map((target) => `is no longer on ${spell([target])}`),
      ...(further.length > 0 ? [`is now required on ${spell(further)} too`] : []),
      ...(isRequired && !wasRequired ? ["is now required, but old peers may leave it out"] : []),
      ...(wasRequired && !isRequired ? ["is no longer required, but old peers rely on it"] : []),
      ...(isStricter
        ? ["has lost `ignoreInvalid`, so a server refuses what it used to ignore"]
        : []),
    ];
    return asBreak(name, changes.join(", and "));
  },
  errorCode: (name: string, { old, now }: { old: number; now?: number }) =>
    asBreak(
      name,
      now === undefined ? `is no longer the error ${old}` : `has the code ${now} instead of ${old}`,
    ),
  errorMessage: (name: string, { old, now, isShared }: MessageChange) => {
    const change = `has the message ${show(now)} instead of ${show(old)}`;
    return isShared
      ? asBreak(name, `${change}. Its code is shared, so old clients know it by its message`)
      : `\`${name}\` ${change}.`;
  },
  sender: (name: string, { old, now }: Record<"old" | "now", Peer>) =>
    asBreak(name, `is sent by the ${now} instead of the ${old}`),
  undeclared: (name: string) =>
    asBreak(name, "no longer serves peers that have not declared the extension"),
});

/** How a feature's declaration differs, beside the keyword that holds it. */
interface DeclarationChange {
  rule: string;
  keyword: string;
  /** An error, unless it says otherwise. */
  severity?: Severity;
  /** Undefined if it is as it was. */
  message: FindingMessage | undefined;
}

/** The comparison of the definitions judges all of a setting. */
const COMPARISONS: KindTable<DeclarationChange[], [old: ExtensionSchema, now: ExtensionSchema]> = {
  setting: () => [],
  method: (method, _old, now) => {
    const next = now.messages.get(method.carrier.method);
    return [compareUndeclared(method, next && servesUndeclared(next)), compareSenders(method, now)];
  },
  notification: (notification, _old, now) => [compareSenders(notification, now)],
  meta: compareAttachment,
  member: compareAttachment,
  error: (error, old, now) => [
    { rule: "error-changed", keyword: ERROR_KEYWORD, ...compareErrors(error, old, now) },
  ],
};

/**
 * Where a `_meta` entry or a member travels, which peers it or a request serves, who sends a message, and how an error is known.
 * The comparison of the definitions judges their values, and reports a definition that is gone.
 */
export function compareMetaAndErrors(
  old: ExtensionSchema,
  now: ExtensionSchema,
  reported: readonly FindingData[],
  options: FinishOptions = {},
): FindingData[] {
  const changes = (declaresAnything(old) || statesSender(now) ? listFeatures(old) : []).flatMap(
    (feature) =>
      byKind(COMPARISONS, feature, old, now).map((each) => ({ ...each, ...feature.definition })),
  );
  return [...changes, ...findNewlyRequired(old, now)].flatMap(
    ({ name, node: before, rule, keyword, severity = "error", message }) => {
      const node = now.graph.definitions.get(name);
      const isReported =
        !node && reported.some((each) => each.severity === "error" && each.definition === name);
      if (!message || isReported) return [];
      const after = node && keywordsOf(node)[keyword];
      const quote = (holder: SchemaNode | undefined) => {
        const content = holder && keywordsOf(holder)[keyword];
        return holder && content !== undefined
          ? [{ at: `#${holder.pointer}/${keyword}`, content }]
          : [];
      };
      return finish(
        {
          rule,
          severity,
          message,
          definition: name,
          place: node ?? now.graph.root,
          keyword: after === undefined ? undefined : keyword,
          readChange: () => ({ kind: "keyword", old: quote(before), new: quote(node) }),
        },
        options,
      );
    },
  );
}

/** Most schemas have none of these keywords, and so nothing that could move or go. */
function declaresAnything(schema: ExtensionSchema): boolean {
  const { attachments, errors, messages } = schema;
  return (
    attachments.length + errors.length > 0 ||
    [...messages.values()].some(servesUndeclared) ||
    statesSender(schema)
  );
}

function statesSender({ messages }: ExtensionSchema): boolean {
  return [...messages.values()].some(({ kind, sender }) => sender !== USUAL_SENDERS[kind]);
}

function compareSenders(
  { sender: old, definition }: Features["method" | "notification"],
  { messages }: ExtensionSchema,
): DeclarationChange {
  const next = messages.get(definition.method);
  const isChanged = next?.kind === definition.kind && next.sender !== old;
  return {
    rule: senderChanged.id,
    keyword: SENDER_KEYWORD,
    message: isChanged ? say.sender(definition.name, { old, now: next.sender }) : undefined,
  };
}

/** `stillServes` is undefined if the feature is gone. */
function compareUndeclared(old: Feature, stillServes: boolean | undefined): DeclarationChange {
  return {
    rule: undeclaredDropped.id,
    keyword: UNDECLARED_KEYWORD,
    message:
      old.servesUndeclared && stillServes === false
        ? say.undeclared(old.definition.name)
        : undefined,
  };
}

/** The entry of the same name, or a new one that has taken its place. */
function successorOf<Entry extends Feature>(
  entry: Entry,
  old: Entry[],
  now: Entry[],
  isSame: (a: Entry, b: Entry) => boolean,
): Entry | undefined {
  const namesake = (of: Entry, among: Entry[]) =>
    among.find(({ definition }) => definition.name === of.definition.name);
  return namesake(entry, now) ?? now.find((other) => isSame(entry, other) && !namesake(other, old));
}

function compareAttachment(
  entry: Attachment,
  old: ExtensionSchema,
  now: ExtensionSchema,
): DeclarationChange[] {
  const next = successorOf(entry, old.attachments, now.attachments, isSamePlace);
  return [
    { ...ruleOf(entry), message: compareCarriers(entry, next) },
    compareUndeclared(entry, next?.servesUndeclared),
  ];
}

function ruleOf({ kind }: Attachment): Pick<DeclarationChange, "rule" | "keyword"> {
  return { rule: `${kind}-changed`, keyword: ATTACHMENT_FORMS[kind].keyword };
}

function findNewlyRequired(
  { attachments: old }: ExtensionSchema,
  { attachments: now }: ExtensionSchema,
) {
  const kept = new Set(old.map((entry) => successorOf(entry, old, now, isSamePlace)));
  return now
    .filter((entry) => entry.isRequired && !kept.has(entry))
    .map((entry): DeclarationChange & { name: string; node?: SchemaNode } => {
      const { name } = entry.definition;
      return { ...ruleOf(entry), name, message: say.newlyRequired(name) };
    });
}

/** A further method or object is no break: an old peer ignores a key that it does not expect. */
function isSamePlace(
  { kind, carrier: old }: Attachment,
  { kind: nextKind, carrier: now }: Attachment,
): boolean {
  return (
    kind === nextKind &&
    old.key === now.key &&
    old.part === now.part &&
    droppedTargets(old, now).length === 0
  );
}

function droppedTargets(old: CoreCarrier, now: CoreCarrier): string[] {
  return targetsOf(old).filter((target) => !targetsOf(now).includes(target));
}

function compareCarriers(old: Attachment, now?: Attachment): FindingMessage | undefined {
  const { name } = old.definition;
  if (now?.kind !== old.kind) return say[`${old.kind}Gone`](name);
  const [wasRequired = false, isRequired = false] = [old.isRequired, now.isRequired];
  const isStricter = old.ignoreInvalid === true && !now.ignoreInvalid;
  // An old peer does not send a required value at a further place.
  const isKept = isSamePlace(old, now) && (!isRequired || isSamePlace(now, old));
  return isKept && !isStricter && wasRequired === isRequired
    ? undefined
    : say.metaMoved(name, {
        old: old.carrier,
        now: now.carrier,
        isStricter,
        wasRequired,
        isRequired,
      });
}

function compareErrors(
  error: ErrorFeature,
  old: ExtensionSchema,
  now: ExtensionSchema,
): Pick<DeclarationChange, "severity" | "message"> {
  const { code, message } = error.carrier;
  const { name } = error.definition;
  const successor = (fits: (other: ErrorFeature["carrier"]) => boolean) =>
    successorOf(error, old.errors, now.errors, (_, other) => fits(other.carrier))?.carrier;
  const next =
    successor((other) => other.code === code && other.message === message) ??
    successor((other) => other.code === code);
  if (next?.code !== code) return { message: say.errorCode(name, { old: code, now: next?.code }) };
  if (next.message === message) return { message: undefined };
  const isShared =
    rangeOf(code) !== "free" ||
    old.errors.some((other) => other !== error && other.carrier.code === code);
  return {
    severity: isShared ? "error" : "info",
    message: say.errorMessage(name, { old: message, now: next.message, isShared }),
  };
}
