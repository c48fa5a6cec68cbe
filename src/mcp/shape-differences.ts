import type { JsonObject } from "../base/json.js";

/** How the shapes of MCP's messages differ between revisions, and from what the SDK accepts. */

export const SHAPE_REVISIONS = ["2025-06-18", "2025-11-25", "2026-07-28"] as const;

export type ShapeRevision = (typeof SHAPE_REVISIONS)[number];

/** A change to the schemas of the SDK, which has one set for each era and is a lenient reader. */
export interface ShapeDifference {
  revisions: readonly ShapeRevision[];
  /** The definitions that it applies to. */
  of: RegExp;
  /** They do not exist, and neither do the alternatives and members that refer to them. */
  isAbsent?: true;
  /** Members that a sender must write. */
  requires?: string[];
  /** Members with another schema; `true` for one that the revision does not define. */
  members?: Record<string, JsonObject | true>;
}

/** What 2026-07-28 requires of a result, and earlier revisions do not have. */
export const MODERN_RESULT_MEMBERS = ["resultType", "ttlMs", "cacheScope"];

const ALL = SHAPE_REVISIONS;
const JUNE_2025 = ["2025-06-18"] as const;
const LEGACY = ["2025-06-18", "2025-11-25"] as const;
const MODERN = ["2026-07-28"] as const;

const integer = { type: "integer" };
const object = { type: "object" };
const string = { type: "string" };

export const SHAPE_DIFFERENCES: readonly ShapeDifference[] = [
  // A server's result says its type. The client's results, to sampling and the like, do not.
  {
    revisions: MODERN,
    of: /^(?!CreateMessage|ListRoots|Elicit|GetTask)\w*Result$/,
    requires: ["resultType"],
  },
  { revisions: MODERN, of: /^DiscoverResult$/, requires: MODERN_RESULT_MEMBERS },
  { revisions: LEGACY, of: /^CallToolResult$/, requires: ["content"] },
  { revisions: JUNE_2025, of: /^CancelledNotificationParams$/, requires: ["requestId"] },

  // These came with 2025-11-25: tasks, tools in sampling, more kinds of elicitation, and icons.
  {
    revisions: JUNE_2025,
    of: /Task|^Tool(?:Use|Result)Content$|^ToolChoice$|URLParams$|^ElicitationComplete|^(?:Titled|Untitled)?MultiSelect|^TitledSingleSelect/,
    isAbsent: true,
  },
  {
    revisions: JUNE_2025,
    of: /^(?:Implementation|Resource|ResourceLink|ResourceTemplate|Prompt|Tool)$/,
    members: { icons: true },
  },
  { revisions: JUNE_2025, of: /^Tool$/, members: { execution: true } },
  {
    revisions: JUNE_2025,
    of: /^Implementation$/,
    members: { description: true, websiteUrl: true },
  },
  { revisions: JUNE_2025, of: /^(?:Number|String)Schema$/, members: { default: true } },

  // The SDK reads these members as a request's metadata, or as any number.
  {
    revisions: LEGACY,
    of: /Result(?:WithTools)?$|Notifications?Params$/,
    members: { _meta: object },
  },
  { revisions: MODERN, of: /^\w*Notifications?Params$/, members: { _meta: object } },
  { revisions: ALL, of: /^Resource(?:Link)?$/, members: { size: integer } },
  { revisions: ALL, of: /^Prompt(?:Argument|Reference)$/, members: { title: string } },
  { revisions: ALL, of: /^StringSchema$/, members: { minLength: integer, maxLength: integer } },
];

/**
 * The errors whose `data` 2026-07-28 defines, and the SDK has no schema for. Each shape is that of
 * a response's `error`, and `topic` is what its `message` speaks of.
 */
export const ERROR_SHAPES: ReadonlyArray<{
  name: string;
  code: number;
  topic: RegExp;
  /** All are required. */
  data: JsonObject;
}> = [
  {
    name: "MissingRequiredClientCapabilityError",
    code: -32021,
    topic: /capabilit/i,
    data: { requiredCapabilities: object },
  },
  {
    name: "UnsupportedProtocolVersionError",
    code: -32022,
    topic: /version/i,
    data: { requested: string, supported: { type: "array", items: string } },
  },
];
