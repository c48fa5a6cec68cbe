import type { SchemaNode } from "../load/node.js";

/** What the definitions of both schemas are to an extension, which JSON Schema cannot say. */
export interface Roles {
  /** Whether peers may send such a value by itself, and not only as a part of another. */
  isSentWhole(name: string): boolean;
  /** Whether peers lose something with a removed definition, even if it also served as a helper. */
  isMissed(name: string, isStillUsed: boolean): boolean;
  /** The definitions of messages and of their results, in both versions. */
  messages: ReadonlyMap<SchemaNode, MessageRole>;
}

export interface MessageRole {
  kind: "request" | "notification" | "result";
  /** Whether only the new version has its method. */
  isNew: boolean;
}
