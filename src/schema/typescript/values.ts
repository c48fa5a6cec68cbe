import type { TypeSyntax } from "./syntax.js";

/**
 * The type that the compiler infers for a constant. Without `as const`, the literals inside an
 * object or an array widen to `string`, `number` and `boolean`, and an array is no tuple.
 */
export function typeOfValue(value: TypeSyntax, isNested = false, inConst = false): TypeSyntax {
  const { tokens, from, to } = value;
  const range = { tokens, from, to };
  const isConst = inConst || value.isConst;
  const widens = isNested && !isConst;
  const inner = (part: TypeSyntax) => typeOfValue(part, true, isConst);
  switch (value.kind) {
    case "literal":
    case "template": {
      const name = value.kind === "literal" ? typeof value.value : "string";
      return widens ? { ...range, kind: "name", name, args: [] } : value;
    }
    case "object":
      return { ...value, members: value.members.map((one) => ({ ...one, type: inner(one.type) })) };
    case "tuple": {
      const members = value.items.map(inner);
      if (isConst) return { ...value, items: members };
      // The compiler gives the objects of one array each other's keys.
      const isPlain = members.length === 1 || members.every(({ kind }) => kind === "name");
      if (!isPlain || members.length === 0 || value.rest) break;
      return { ...range, kind: "array", of: { ...range, kind: "union", members } };
    }
    case "name":
      // Whether another constant widens here depends on how that one is declared.
      if (widens && value.name !== "null" && value.name !== "undefined") break;
      return value;
    case "index":
      if (widens) break;
      return value;
    case "placeholder":
      return value;
  }
  // Among values, `|` and `&` are arithmetic.
  return { ...range, kind: "unread" };
}
