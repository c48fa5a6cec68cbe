import { createNode, type SchemaNode } from "../load/node.js";
import { constantOf, propertyAt, requiredBy, withConjuncts } from "../structure.js";
import type { MessageRole } from "./roles.js";
import {
  type Both,
  type Exemption,
  type SchemaChange,
  SIDES,
  type Site,
  type Variant,
} from "./site.js";
import type { Walk } from "./walk.js";

/** The changes that validation would count, but that cannot reach a peer. */

/** Every message has `jsonrpc`, and every request an `id`, whether or not its schema says so. */
export function exemptEnvelope(
  walk: Walk,
  site: Site,
  variants: Both<Variant>,
  name: string,
): Exemption | undefined {
  if (name !== "jsonrpc" && name !== "id") return undefined;
  const { compiler, terms: t } = walk;
  const kind = roleOf(walk, [...site.nodes.new, ...variants.new.branches])?.kind;
  const parts = SIDES.flatMap((side) => variants[side].parts);
  // A base of messages or a response has no method of its own, but then says what it is.
  const isJsonRpc = () =>
    constantOf(propertyAt(parts, "jsonrpc")) === "2.0" &&
    SIDES.every((side) =>
      requiredBy(variants[side].parts).some((field) => /^(?:method|result|error)$/.test(field)),
    );
  const hasIt = kind
    ? kind === "request" || (kind === "notification" && name !== "id")
    : isJsonRpc();
  if (!hasIt) return undefined;
  const sent = name === "id" ? compiler.typeTerm(["string", "integer"]) : t.values(["2.0"]);
  const allowed = t.and(compiler.termsOf(propertyAt(parts, name)));
  if (walk.isPossible(t.and([sent, t.not(allowed)]))) return undefined;
  return { reason: "envelope", undone: parts.map((node) => [node, withoutEnvelope(node)]) };
}

function withoutEnvelope(node: SchemaNode): SchemaNode {
  const isOwn = (name: string) => name !== "jsonrpc" && name !== "id";
  const copy = createNode(node.file, node.pointer, node.raw);
  const properties = new Map([...(node.sub.properties ?? [])].filter(([name]) => isOwn(name)));
  copy.own = { ...node.own, required: node.own.required?.filter(isOwn) ?? [] };
  copy.sub = { ...node.sub, properties };
  return copy;
}

/** A peer answers a method that it does not know with an error, whether or not a union lists it. */
export function exemptNewMessage(
  walk: Walk,
  site: Site,
  variant: Variant,
  older: Variant[],
): Exemption | undefined {
  const branch = variant.branches.find((node) => roleOf(walk, [node])?.isNew);
  if (!branch || !older.some(({ branches }) => roleOf(walk, [...site.nodes.old, ...branches]))) {
    return undefined;
  }
  const nothing = createNode(branch.file, branch.pointer, false);
  nothing.own.never = true;
  return { reason: "new-message", undone: [[branch, nothing]] };
}

function roleOf({ roles }: Walk, nodes: readonly SchemaNode[]): MessageRole | undefined {
  return withConjuncts(nodes)
    .map((node) => roles.messages.get(node))
    .find(Boolean);
}

/** Whether the change is harmless at every use of its site. Only a finished walk knows them all. */
export function isExempt(change: SchemaChange, targets: ReadonlySet<SchemaNode>): boolean {
  if (change.exemption) return !isInsideObject(change.site);
  return change.rule === "default-changed" && !isEverLeftOut(change.site, targets);
}

/** A message that another carries in a field is data: it has no envelope, and is not dispatched. */
function isInsideObject(site: Site): boolean {
  const above = new Set([site]);
  for (const { parents } of above) {
    for (const { from, step } of parents) {
      if (step.label !== "" && step.label !== "[]") return true;
      above.add(from);
    }
  }
  return false;
}

/** A `default` stands in for an absent field, so that of a helper counts where the helper is used. */
function isEverLeftOut({ roots, parents }: Site, targets: ReadonlySet<SchemaNode>): boolean {
  return (
    roots.some(({ name, nodes }) => name === "#" || !targets.has(nodes.old)) ||
    parents.some(({ step: { field }, variants }) =>
      SIDES.some(
        (side) => field === undefined || !requiredBy(variants[side].parts).includes(field),
      ),
    )
  );
}
