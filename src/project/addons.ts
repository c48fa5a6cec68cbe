/** The optional parts of a project, each a folder of templates/ and of the runtime. */
export const ADDONS = ["tasks", "app", "auth"] as const;

export type Addon = (typeof ADDONS)[number];

export function isAddon(name: string): name is Addon {
  return ADDONS.some((addon) => addon === name);
}
