import { capitalize } from "../../base/casing.js";
import type { FeatureKind } from "../../extension/feature-kinds.js";

/** Words that TypeScript does not take as the name of a type. */
export const KEYWORDS =
  `abstract any as await bigint boolean break case catch class const continue debugger
  default delete do else enum export extends false finally for function globalThis if implements
  import in infer instanceof interface intrinsic keyof let never new null number object package
  private protected public readonly return static string super switch symbol this throw true try
  typeof undefined unique unknown var void while with yield`.split(/\s+/);

export function isIdentifier(name: string): boolean {
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);
}

/** The option that receives a notification. */
export function listenerOf(notification: string): string {
  return `on${capitalize(notification)}`;
}

/** The client's function that sends a notification. */
export function notifierOf(notification: string): string {
  return `notify${capitalize(notification)}`;
}

const CLIENT_MEMBERS = [
  "id",
  "setup",
  "negotiation",
  "metaOf",
  "messageMetaOf",
  "objectMetaOf",
  "metaFor",
  "errorOf",
];

export function nameProblem(kind: FeatureKind, name: string): string | undefined {
  if (name in Object.prototype) return "every JavaScript object has a member of that name";
  // Only a method becomes a member of the client.
  if (kind !== "method") return undefined;
  if (name === "then") return "JavaScript would take the client for a promise";
  return CLIENT_MEMBERS.includes(name)
    ? "the client extension has a member of that name"
    : undefined;
}
