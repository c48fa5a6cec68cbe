import type { JsonObject } from "../../base/json.js";
import type { Peer } from "../../mcp/peers.js";
import type { Addon } from "../../project/addons.js";

export interface Template {
  /** A folder of each emitter's templates, whose files and slots take the place of the base's. */
  example?: {
    folder: string;
    description: string;
    /** What the spec's examples of negotiation declare. */
    settings: Record<Peer, JsonObject>;
  };
  addon?: Addon;
  /** Its servers refuse clients without the extension, unless the author says otherwise. */
  mandatory?: boolean;
}

/** Each is the base, and what its row adds. */
const TEMPLATES = {
  blank: {},
  basic: {
    example: {
      folder: "basic",
      description: "Tells a client how many tool calls it has left.",
      settings: { client: { warnBelow: 10 }, server: { limit: 100, windowMs: 60_000 } },
    },
  },
  tasks: { addon: "tasks" },
  app: { addon: "app" },
  auth: { addon: "auth", mandatory: true },
} satisfies Record<string, Template>;

export type TemplateName = keyof typeof TEMPLATES;

export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as TemplateName[];

export function templateNamed(name: TemplateName): Template {
  return TEMPLATES[name];
}
