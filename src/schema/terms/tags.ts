import { isJsonObject, type JsonValue } from "../../base/json.js";
import { canonical, type JsonKind } from "../values.js";
import type { Compiler } from "./compiler.js";
import type { Term } from "./term.js";

/** Sorts the branches of a union by their tag, so that a value meets only those it could match. */
export interface UnionIndex {
  /** The property that holds the tag. Without one, the tag is the whole value. */
  name?: string;
  /** For each tag in canonical form, the positions of the branches that allow it. */
  byTag: Map<string, number[]>;
  untagged: number[];
}

/** So many branches are enough to see which property is the tag. */
const SAMPLE_SIZE = 64;

/** `branches` are narrowed to `kind`. */
export function indexUnion(
  branches: readonly Term[],
  kind: JsonKind,
  compiler: Compiler,
): UnionIndex {
  const name = kind === "object" ? bestTagName(branches, compiler) : undefined;
  const index: UnionIndex = { name, byTag: new Map(), untagged: [] };
  branches.forEach((branch, position) => {
    const tags =
      name === undefined
        ? finiteValuesOf(branch, compiler)
        : tagsOf(conjuncts(branch), name, compiler);
    if (!tags) index.untagged.push(position);
    tags?.forEach((_, tag) => {
      if (!index.byTag.get(tag)?.push(position)) index.byTag.set(tag, [position]);
    });
  });
  return index;
}

export function positionsFor({ name, byTag, untagged }: UnionIndex, value: JsonValue): number[] {
  if (byTag.size === 0) return untagged;
  const tag =
    name === undefined
      ? value
      : isJsonObject(value) && Object.hasOwn(value, name)
        ? value[name]
        : undefined;
  return tag === undefined ? untagged : (byTag.get(canonical(tag)) ?? []).concat(untagged);
}

export function conjuncts(term: Term): readonly Term[] {
  return term.op === "and" ? term.items : [term];
}

/** The values that object atoms allow for a property, if they require it and allow only a few. */
export function tagsOf(
  atoms: readonly Term[],
  name: string,
  compiler: Compiler,
): Map<string, JsonValue> | undefined {
  if (!atoms.some((atom) => atom.op === "required" && atom.names.has(name))) return undefined;
  let fewest: Map<string, JsonValue> | undefined;
  for (const atom of atoms) {
    const member = atom.op === "properties" ? atom.members.get(name) : undefined;
    const values = member && finiteValuesOf(member, compiler);
    if (values && (!fewest || values.size < fewest.size)) fewest = values;
  }
  return fewest;
}

/** A list that holds every value of the term, and perhaps more, where the term plainly has one. */
export function finiteValuesOf(
  term: Term,
  compiler: Compiler,
  depth = 0,
): Map<string, JsonValue> | undefined {
  if (term.op === "values") return term.values;
  if (depth > 4) return undefined;
  if (term.op === "ref") return finiteValuesOf(compiler.termOf(term.node), compiler, depth + 1);
  if (term.op !== "and" && term.op !== "or" && term.op !== "one") return undefined;
  const union = new Map<string, JsonValue>();
  for (const item of term.items) {
    const values = finiteValuesOf(item, compiler, depth + 1);
    if (term.op === "and" ? values : !values) return values;
    for (const [key, value] of values ?? []) union.set(key, value);
  }
  return term.op === "and" ? undefined : union;
}

function bestTagName(branches: readonly Term[], compiler: Compiler): string | undefined {
  const seen = new Map<string, Set<string>>();
  const stride = Math.ceil(branches.length / SAMPLE_SIZE);
  for (const branch of branches.filter((_, position) => position % stride === 0)) {
    const atoms = conjuncts(branch);
    for (const atom of atoms) {
      for (const name of atom.op === "required" ? atom.names : []) {
        const tags = tagsOf(atoms, name, compiler);
        if (tags) {
          seen.set(name, (seen.get(name) ?? new Set<string>()).add([...tags.keys()].join()));
        }
      }
    }
  }
  return [...seen].sort((a, b) => b[1].size - a[1].size)[0]?.[0];
}
