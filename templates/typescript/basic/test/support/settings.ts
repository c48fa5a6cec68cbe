import type { JSONObject } from "@modelcontextprotocol/server";
import type { ClientSettings, ServerSettings } from "../../src/generated/types.js";

// The settings that the tests use. Change them along with the schema.

export const clientSettings: ClientSettings = { warnBelow: 10 };
export const serverSettings: ServerSettings = { limit: 10, windowMs: 3_600_000 };

// Settings that the schema rejects. A side without settings has none.
export const invalidClientSettings: JSONObject[] = [{ ...clientSettings, warnBelow: "soon" }];
export const invalidServerSettings: JSONObject[] = [{ ...serverSettings, limit: "many" }];
