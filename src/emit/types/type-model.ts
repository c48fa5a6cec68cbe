/** A type, as far as JSON Schema can describe one. Each language prints it in its own syntax. */
export type Type =
  | { kind: "any" }
  | { kind: "never" }
  | { kind: "primitive"; name: string }
  | { kind: "literal"; text: string; of: string }
  | { kind: "alias"; name: string }
  | { kind: "array"; element: Type }
  | { kind: "tuple"; elements: Type[]; rest: Type }
  | { kind: "object"; members: TypeMember[] }
  /** `bare` marks the stand-in for an object about whose keys the schema says nothing. */
  | { kind: "map"; value: Type; bare?: boolean }
  | { kind: "union"; parts: Type[] }
  | { kind: "intersection"; parts: Type[] };

export interface TypeMember {
  name: string;
  type: Type;
  optional: boolean;
  docs?: TypeDocs;
}

export interface TypeDocs {
  description?: string;
  /** As JSON. */
  defaultValue?: string;
  deprecated?: boolean;
}

export const ANY: Type = { kind: "any" };
export const NEVER: Type = { kind: "never" };

export function unite(types: Type[]): Type {
  const parts = distinct(types.flatMap(unionParts)).filter(({ kind }) => kind !== "never");
  if (parts.some(({ kind }) => kind === "any")) return ANY;
  return parts.length > 1 ? { kind: "union", parts } : (parts[0] ?? NEVER);
}

export function intersect(types: Type[]): Type {
  const all = distinct(types.flatMap((type) => (type.kind === "intersection" ? type.parts : type)));
  if (all.some(({ kind }) => kind === "never")) return NEVER;
  const telling = all.filter(({ kind }) => kind !== "any");
  // An index signature that only says "an object" would admit or forbid the other parts' keys.
  const shaped = telling.filter((type) => !(type.kind === "map" && type.bare));
  const parts = shaped.length > 0 ? shaped : telling.slice(-1);
  const needed = parts.filter(
    (part, index) =>
      !parts.some(
        (other, otherIndex) =>
          other !== part && covers(part, other) && (otherIndex < index || !covers(other, part)),
      ),
  );
  return needed.length > 1 ? { kind: "intersection", parts: needed } : (needed[0] ?? ANY);
}

/** Whether `wide` plainly adds nothing to `narrow`, as `string` adds nothing to `"a" | "b"`. */
function covers(wide: Type, narrow: Type): boolean {
  const kinds = new Set(unionParts(wide).map(wholeJsonType));
  return unionParts(narrow).every((part) => {
    const kind = jsonTypeOf(part);
    return kind !== undefined && kinds.has(kind);
  });
}

function wholeJsonType(type: Type): string | undefined {
  const whole =
    type.kind === "primitive" ||
    (type.kind === "array" && type.element.kind === "any") ||
    (type.kind === "map" && type.bare);
  return whole ? jsonTypeOf(type) : undefined;
}

function jsonTypeOf(type: Type): string | undefined {
  if (type.kind === "primitive") return type.name;
  if (type.kind === "literal") return type.of;
  if (type.kind === "array" || type.kind === "tuple") return "array";
  return type.kind === "object" || type.kind === "map" ? "object" : undefined;
}

function unionParts(type: Type): Type[] {
  return type.kind === "union" ? type.parts : [type];
}

function distinct(types: Type[]): Type[] {
  if (types.length < 2) return types;
  return [...new Map(types.map((type) => [JSON.stringify(type), type])).values()];
}
