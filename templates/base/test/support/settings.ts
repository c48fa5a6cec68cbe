import type { ClientSettings, ServerSettings } from "../../src/generated/types.js";

// The settings that the tests use. Change them along with the schema.

export const clientSettings: ClientSettings = { warnBelow: 10 };
export const serverSettings: ServerSettings = { limit: 10, windowMs: 3_600_000 };

export const invalidClientSettings = { ...clientSettings, warnBelow: "soon" };
export const invalidServerSettings = { ...serverSettings, limit: "many" };
