import type { JsonObject } from "../base/json.js";
import type { Extension } from "../extension/extension.js";
import type { Feature } from "../extension/features.js";
import type { ExtensionSchema } from "../extension/schema.js";
import type { Peer } from "../mcp/peers.js";
import type { Revision } from "../mcp/revisions/revision.js";
import type { ExampleValues } from "./example-values.js";
import type { ToolEntry } from "./file/format.js";
import type { CheckRow, ChecksFile } from "./file/read.js";

/** What to test an implementation against. */
export interface TestPlan {
  side: Peer;
  identifier: string;
  extension: Extension;
  schema: ExtensionSchema;
  features: Feature[];
  checks?: ChecksFile;
  exampleValues: ExampleValues;
  /** The rows that bind `side`. Each `file` is from the working folder. */
  rows: CheckRow[];
  /** The newest first. */
  revisions: readonly Revision[];
  /** False if nothing says which revisions the extension is for, so that all are tried. */
  areRevisionsClaimed: boolean;
  /** Valid settings for each side. */
  settings: Record<Peer, JsonObject>;
  /** What a client declares besides the extension. */
  capabilities: JsonObject;
  /** By role. No other tool is called, unless a step names it. */
  tools: Map<string, ToolEntry>;
}
