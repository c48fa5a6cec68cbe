import {
  ADDON_NAMES,
  type AddonName,
  addonNamed,
  isAddonName,
  type KnownAddon,
} from "../../addons/index.js";
import type { JsonObject } from "../../base/json.js";
import type { Peer } from "../../mcp/peers.js";

export interface ProjectTemplate {
  /** A folder of each emitter's templates, whose files and slots take the place of the base's. */
  example?: {
    folder: string;
    description: string;
    /** What the spec's examples of negotiation declare. */
    settings: Record<Peer, JsonObject>;
  };
  addon?: KnownAddon;
}

/** Each is the base, and what its row adds. Every add-on is a template, too. */
const TEMPLATES = {
  blank: {},
  basic: {
    example: {
      folder: "basic",
      description: "Tells a client how many tool calls it has left.",
      settings: { client: { warnBelow: 10 }, server: { limit: 100, windowMs: 60_000 } },
    },
  },
} satisfies Record<string, ProjectTemplate>;

export type TemplateName = keyof typeof TEMPLATES | AddonName;

export const TEMPLATE_NAMES = [...Object.keys(TEMPLATES), ...ADDON_NAMES] as TemplateName[];

export function templateNamed(name: TemplateName): ProjectTemplate {
  return isAddonName(name) ? { addon: addonNamed(name) } : TEMPLATES[name];
}
