import { LocatedError } from "../../base/json-text.js";
import type { Position } from "../../base/positions.js";

/** A piece of TypeScript: a whole file, or one code block of a document. */
export interface Snippet {
  file: string;
  text: string;
  /** Where an index in `text` is in the file. */
  locate(index: number): Position;
}

export interface Token {
  kind: "word" | "string" | "number" | "template" | "symbol" | "end";
  text: string;
  snippet: Snippet;
  start: number;
  startsLine: boolean;
  /** For an opening bracket, the index of the token that closes it. */
  closer?: number;
  /** The comment above the token, and the one that follows it on its line. Both as written. */
  above?: string;
  beside?: string;
}

/** The tokens from `from` up to, but not including, `to`. */
export interface Range {
  tokens: Token[];
  from: number;
  to: number;
}

export type Literal = string | number | boolean;

export type TypeForm =
  | { kind: "name"; name: string; args: TypeSyntax[] }
  | { kind: "literal"; value: Literal }
  /** `texts` has one item more than `holes`. */
  | { kind: "template"; texts: string[]; holes: TypeSyntax[] }
  | { kind: "union" | "intersection"; members: TypeSyntax[] }
  | { kind: "array" | "keyof"; of: TypeSyntax }
  | { kind: "tuple"; items: TypeSyntax[]; required: number; rest?: TypeSyntax }
  | { kind: "object"; members: MemberSyntax[]; bases: TypeSyntax[] }
  | {
      kind: "mapped";
      key: string;
      keys: TypeSyntax;
      value: TypeSyntax;
      modifier?: "optional" | "required";
    }
  | { kind: "index"; of: TypeSyntax; key: TypeSyntax }
  | { kind: "typeof"; name: string }
  | { kind: "function" | "placeholder" | "unread" };

/** `isConst` is for a value that is followed by `as const`. */
export type TypeSyntax = TypeForm & Range & { isConst?: boolean };

export interface MemberSyntax {
  /** A type for an index signature. */
  key: string | TypeSyntax;
  isOptional: boolean;
  type: TypeSyntax;
  at: Token;
  comment?: string;
}

export interface TypeParameter {
  name: string;
  constraint?: TypeSyntax;
  /** Its default, or else its constraint. */
  fallback?: TypeSyntax;
}

export interface DeclarationSyntax {
  /** With its namespace. */
  name: string;
  /** A `value` is a constant, a class or a member of an enum. Its `type` is its initializer. */
  kind: "type" | "value";
  parameters: TypeParameter[];
  type: TypeSyntax;
  /** The type that a constant is declared with. */
  annotation?: TypeSyntax;
  /** The members of an enum. */
  members?: MemberSyntax[];
  /** Whether it is a member of an enum. */
  isMember?: boolean;
  isExported: boolean;
  /** The first token of its statement. */
  first: Token;
  at: Token;
  comment?: string;
}

export interface Import {
  /** `*` for all names: under the namespace `local` or, without one, as they are. */
  name: string;
  local?: string;
  path: string;
  isExported: boolean;
  at: Token;
}

export interface Statements {
  declarations: DeclarationSyntax[];
  imports: Import[];
  /** Objects in braces with no name, which documents use to show a message. */
  objects: TypeSyntax[];
  /** Comments and templates that never end, and so hide the rest of the text. */
  unclosed: Token[];
  /** Whether there is code that runs: a function, a class, a call. */
  hasCode: boolean;
}

export const MAX_DEPTH = 200;

export function firstTokenOf({ tokens, from }: Range): Token {
  return tokens[Math.min(from, tokens.length - 1)] as Token;
}

export function placeOf({ snippet, start }: Token): Position & { file: string } {
  return { file: snippet.file, ...snippet.locate(start) };
}

export function refuse(token: Token, reason: string): never {
  throw new LocatedError(token.snippet.file, token.snippet.locate(token.start), reason);
}
