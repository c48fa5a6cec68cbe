import { isEnvelopeType } from "../../mcp/names.js";
import { type Assertions, conjunctsOf, type SchemaNode } from "../../schema/load/node.js";
import { keywordsOf } from "../../schema/structure.js";
import { isTypeScriptFile } from "../../schema/typescript/load.js";

const MAX_VARIANTS = 256;

/** One of the places where a repository writes its types down. */
export interface Copy {
  /** What messages call it. */
  label: string;
  /** The definition that a name stands for, where the copy uses it without declaring it. */
  lookUp?(name: string): SchemaNode | undefined;
  /** Whether the node is in a declaration that visibly leaves something out. */
  isExcerpt?(node: SchemaNode): boolean;
}

/** One alternative of a type: the schemas that apply to a value together. */
export type Variant = SchemaNode[];

/** Each way to choose among the alternatives of the nodes, unless there are too many. */
export function variantsOf(nodes: readonly SchemaNode[], copy: Copy): Variant[] | undefined {
  const done: Variant[] = [];
  const open = [{ parts: new Set<SchemaNode>(), due: [...nodes] }];
  for (const { parts, due } of open) {
    let branches: SchemaNode[][] = [[]];
    while (due.length > 0 && branches.length === 1) {
      const written = due.shift() as SchemaNode;
      const node = copy.lookUp?.(undeclaredNameOf(written) ?? "") ?? written;
      if (parts.has(node)) continue;
      parts.add(node);
      if (!isForeign(node)) due.push(...conjunctsOf(node));
      for (const choices of [node.sub.anyOf, node.sub.oneOf]) {
        const kept = choices && withoutUndefined(choices);
        if (kept) branches = branches.flatMap((branch) => kept.map((one) => [...branch, one]));
      }
      if (branches.length === 1) due.push(...(branches[0]?.splice(0) ?? []));
    }
    if (branches.length === 1) done.push([...parts]);
    else open.push(...branches.map((more) => ({ parts: new Set(parts), due: [...more, ...due] })));
    if (open.length > 2 * MAX_VARIANTS) return undefined;
  }
  return done;
}

/** Zod writes the `undefined` of `T | undefined` as an alternative that says nothing. */
function withoutUndefined(choices: SchemaNode[]): SchemaNode[] {
  const kept = choices.filter((node) => !standsForUndefined(node));
  return kept.length > 0 ? kept : choices;
}

export function standsForUndefined(node: SchemaNode): boolean {
  return node.raw !== false && Object.keys(keywordsOf(node)).length === 0 && !isTypeScript(node);
}

export function isTypeScript({ file }: SchemaNode): boolean {
  return isTypeScriptFile(file.source.name);
}

/** The name or text of a type that the copy uses, and does not spell out. */
export function undeclaredNameOf(node: SchemaNode): string | undefined {
  const [opaque] = node.own.opaque ?? [];
  if (!opaque || opaque.within) return undefined;
  const { $ref } = keywordsOf(node);
  return typeof $ref === "string" ? $ref.split("/").at(-1) : opaque.key;
}

/** Such as `Result`, whose members are known. */
export function isEnvelope(node: SchemaNode): boolean {
  const name = undeclaredNameOf(node);
  return name ? isEnvelopeType(name) : false;
}

/** Its members are unknown or, for one of MCP's types, depend on the author's copy of MCP. */
export function isForeign(node: SchemaNode): boolean {
  return undeclaredNameOf(node) !== undefined && !isEnvelope(node);
}

export function hasType(variant: Variant, type: "object" | "array"): boolean {
  const isShown = ({ own, sub }: SchemaNode) =>
    own.type?.includes(type) ?? Boolean(type === "object" ? sub.properties : sub.items);
  return (
    variant.some((part) => isShown(part) || (type === "object" && isEnvelope(part))) &&
    variant.every(({ own }) => own.type?.includes(type) ?? true)
  );
}

export function valuesOf(variants: Variant[], keyword: keyof Assertions): string[] {
  const values = variants.flat().map(({ own }) => own[keyword]);
  return [...new Set(values.flatMap((value) => JSON.stringify(value) ?? []))].sort();
}
