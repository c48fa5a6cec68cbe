import type { JSONObject } from "@modelcontextprotocol/server";
import type { ClientSettings, ServerSettings } from "../../src/generated/types.js";

// The settings that the tests use. Change them along with the schema.

export const clientSettings: ClientSettings = { region: "example" };
export const serverSettings: ServerSettings = {};

// Settings that the schema rejects. A side without settings has none.
export const invalidClientSettings: JSONObject[] = [];
export const invalidServerSettings: JSONObject[] = [];
