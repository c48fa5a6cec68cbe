// Generated from schema/draft/schema.json. The tests, examples and stubs take their values from
// here. For other values, give a field `examples` in the schema, and run the `generate` script.

import type * as types from "./types.js";

type Json = string | number | boolean | null | Json[] | JsonObject;
type JsonObject = { [key: string]: Json };
type Values<Table> = { [Name in keyof Table]: Table[Name][keyof Table[Name] & "value"] };
type Cases<Settings> = { [Name in keyof Settings]-?: { valid: Settings; invalid: JsonObject[] } };

/** The settings that each side has to declare. */
export const clientSettings = { region: "example" } as unknown as types.ClientSettings;
export const serverSettings = {} as unknown as types.ServerSettings;

/** A declaration that the schema rejects, if the side has settings. */
export const invalidClientSettings: JsonObject[] = [{ region: [] }];
export const invalidServerSettings: JsonObject[] = [{ quota: "wrong" }];

/** For each setting, a declaration with it, and those in which it is wrong or wrongly missing. */
export const DECLARATIONS = {
  client: {
    region: { valid: { region: "example" }, invalid: [{ region: [] }, {}] },
  },
  server: { quota: { valid: { quota: 3 }, invalid: [{ quota: "wrong" }] } },
} as unknown as {
  client: Cases<types.ClientSettings>;
  server: Cases<types.ServerSettings>;
};

/** A valid value for each feature. */
export const EXAMPLES = {
  clientSettings: { region: "example" },
  serverSettings: { quota: 3 },
  methods: {
    search: { params: { query: "example" }, result: { hits: ["example"] } },
  },
  notifications: { changed: { uri: "example" } },
  requestMeta: { trace: { id: "example" }, budget: 3 },
  resultMeta: { cost: 3 },
  messageMeta: { origin: "example" },
  objectMeta: { price: 2.5 },
  errors: { busy: { retryInMs: 3 } },
} as unknown as {
  clientSettings: Required<types.ClientSettings>;
  serverSettings: Required<types.ServerSettings>;
  methods: types.Methods;
  notifications: types.Notifications;
  clientNotifications: types.ClientNotifications;
  requestMeta: Values<types.RequestMetaEntries>;
  resultMeta: Values<types.ResultMetaEntries>;
  messageMeta: Values<types.MessageMetaEntries>;
  objectMeta: Values<types.ObjectMetaEntries>;
  errors: types.ErrorData;
};
