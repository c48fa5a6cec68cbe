/** What the definitions of the old schema are to an extension, which JSON Schema cannot say. */
export interface Roles {
  /** Whether peers may send such a value by itself, and not only as a part of another. */
  isSentWhole(name: string): boolean;
  /** Whether peers lose something with a removed definition, even if it also served as a helper. */
  isMissed(name: string, isStillUsed: boolean): boolean;
}
