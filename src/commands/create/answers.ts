import type { Kind } from "../../mcp/kinds.js";
import type { TemplateName } from "./templates.js";

export const LICENSES = ["Apache-2.0", "MIT", "BSD-3-Clause"] as const;

export type License = (typeof LICENSES)[number];

/** What `mcp-extension.json` records. */
export interface Answers {
  vendor: string;
  name: string;
  description?: string;
  author?: string;
  template: TemplateName;
  kind: Kind;
  workingGroup?: string;
  mandatory: boolean;
  /** The second form is npm's, for a licence that the folder has and that is none of ours. */
  license: License | `SEE LICENSE IN ${string}`;
  specExtension?: ".mdx";
}

/** What a typed answer means. */
export type AnswerReading =
  | { value: string }
  | { problem: string }
  /** It can be read in two ways, and only the user knows which is meant. */
  | { problem: string; choices: [string, string] };

export const DEFAULT_ANSWERS = {
  template: "blank",
  kind: "modular",
  mandatory: false,
  license: "Apache-2.0",
} as const satisfies Partial<Answers>;

export function identifierOf({ vendor, name }: Pick<Answers, "vendor" | "name">): string {
  return `${vendor}/${name}`;
}
