import type { Addon } from "./addon.js";
import { app } from "./app.js";
import { auth } from "./auth.js";
import { tasks } from "./tasks.js";

/** In the order in which they are offered. */
export const ADDONS = [tasks, app, auth];

export type AddonName = (typeof ADDONS)[number]["name"];
export type KnownAddon = Addon<AddonName>;

export const ADDON_NAMES: AddonName[] = ADDONS.map(({ name }) => name);

export function isAddonName(name: string): name is AddonName {
  return ADDON_NAMES.some((known) => known === name);
}

export function addonNamed(name: AddonName): KnownAddon {
  return ADDONS[ADDON_NAMES.indexOf(name)] as KnownAddon;
}
