import type { Revision } from "../mcp/revisions/revision.js";

/**
 * An optional part of a project. Its name is also that of its folders: in each emitter's templates,
 * in the runtime, and in the runtime's bindings.
 */
export interface Addon<Name extends string = string> {
  /** For `add`, `create --template` and the manifest. */
  name: Name;
  /** What it brings, in a few words. */
  summary: string;
  /** The official extension that a server with the add-on declares. */
  requiredOfServers?: string;
  /** Whether it works in a protocol revision, if not in all. A spec must claim one in which it does. */
  worksIn?(revision: Revision): boolean;
  /** As a template, its servers refuse clients without the extension, unless the author objects. */
  mandatory?: boolean;
  /** What stops working for the clients of a project that gains it. */
  breakingChange?: string;
  /** Definitions that its runtime uses if the author's schema has them. */
  optionalDefinitions?: string[];
  /** A server's operator can pass it options. */
  takesOptions?: boolean;
  /** The plain `verify` script cannot test its servers, so its templates have another. */
  replacesVerifyScript?: boolean;
}
