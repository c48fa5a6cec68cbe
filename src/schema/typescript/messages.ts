import { capitalize } from "../../base/casing.js";
import {
  type DeclarationSyntax,
  firstTokenOf,
  type MemberSyntax,
  type TypeSyntax,
} from "./syntax.js";

type ObjectType = TypeSyntax & { kind: "object" };

/**
 * Documents define messages as objects in braces, half type and half example. This names those that
 * have a type in them: `{ id: 1, method: "ui/open-link", … }` is `UiOpenLinkRequest`, the result
 * after it is `UiOpenLinkResult`, and any other object is named after its first key.
 */
export function declareObjects(objects: readonly TypeSyntax[]): DeclarationSyntax[] {
  const declarations: DeclarationSyntax[] = [];
  let request: { stem: string; isDeclared: boolean } | undefined;
  for (const object of objects) {
    if (object.kind !== "object") continue;
    const declare = (name: string, type: TypeSyntax) => {
      const at = firstTokenOf(object);
      declarations.push({
        name,
        kind: "type",
        parameters: [],
        type,
        first: at,
        at,
        isExported: true,
      });
    };
    const [method, id, result] = ["method", "id", "result"].map(
      (name) => object.members.find(({ key }) => key === name)?.type,
    );
    const members = object.members.filter(({ key }) => key !== "id" && key !== "jsonrpc");
    const content = { ...object, members };
    if (method?.kind === "literal" && typeof method.value === "string") {
      const stem = typeNameOf(method.value);
      const params = members.filter(({ key }) => key !== "method");
      const isBare = object.bases.length === 0 && params.every(({ type }) => isEmpty(type));
      const isDeclared = isBare || hasType(content);
      if (isDeclared) declare(stem + (id ? "Request" : "Notification"), generalize(content));
      if (id) request = { stem, isDeclared };
    } else if (result && request && members.length === 1) {
      const isDeclared = hasType(result) || (request.isDeclared && isEmpty(result));
      if (isDeclared) declare(`${request.stem}Result`, generalize(result));
    } else if (!isErrorResponse(object) && hasType(content)) {
      const key = members[0]?.key;
      const stem = typeof key === "string" ? typeNameOf(key) : "";
      declare(`ObjectWith${stem}`, generalize(id && members.length > 1 ? object : content));
    }
  }
  return declarations;
}

function typeNameOf(wireName: string): string {
  return wireName
    .split(/[^\p{L}\d]+/u)
    .map(capitalize)
    .join("");
}

/** Its code is a wire name, and its message is only an example. */
function isErrorResponse({ members }: ObjectType): boolean {
  return members.every(({ key }) => key === "jsonrpc" || key === "id" || key === "error");
}

function isEmpty(type: TypeSyntax): boolean {
  return type.kind === "object" && type.to - type.from === 2 && !firstTokenOf(type).beside;
}

/** Whether it says something that no value could. A name in lower case may be a variable. */
function hasType(type: TypeSyntax): boolean {
  switch (type.kind) {
    case "object":
      return type.members.some((member) => member.isOptional || hasType(member.type));
    case "tuple":
      return type.items.some(hasType);
    case "name":
      return /^(?:string|number|integer|boolean|object|unknown|any|[A-Z]\w*[a-z]\w*)$/.test(
        type.name,
      );
    default:
      return ["union", "intersection", "array", "mapped"].includes(type.kind);
  }
}

/** Reads the parts that are examples as what they are examples of. */
function generalize(type: TypeSyntax): TypeSyntax {
  const { tokens, from, to } = type;
  const named = (name: string): TypeSyntax => ({ kind: "name", name, args: [], tokens, from, to });
  if (type.kind === "object") {
    const generalizeMember = (member: MemberSyntax): MemberSyntax =>
      member.key === "code" ? member : { ...member, type: generalize(member.type) };
    return { ...type, members: type.members.map(generalizeMember) };
  }
  if (type.kind === "tuple") {
    const members = type.items.map(generalize);
    const of: TypeSyntax =
      members.length > 0 ? { kind: "union", members, tokens, from, to } : named("unknown");
    return { kind: "array", of, tokens, from, to };
  }
  if (type.kind !== "literal") return type;
  // A string without spaces may be a tag, as in `role: "user"`.
  return typeof type.value === "string" && !/\s|\.\.\./.test(type.value)
    ? type
    : named(typeof type.value);
}
