// Generated from schema/draft/schema.json. Change the schema, then run the `generate` script.

/** The extension's identifier. */
export const EXTENSION_ID = "com.example/rate-hints";

/** The protocol versions in the header of the specification, the newest first. */
export const PROTOCOL_REVISIONS = ["2026-07-28", "2025-11-25", "2025-06-18"] as const;

/** Those in which peers negotiate once, and not with each request. */
export const HANDSHAKE_REVISIONS: readonly string[] = ["2025-11-25", "2025-06-18"];

/** What a client declares under the extension's identifier. */
export type ClientSettings = {
  region: string;
};

/** What a server declares under the extension's identifier. */
export type ServerSettings = {
  quota?: number;
};

export type SearchRequest = {
  method: "com.example/rate-hints/search";
  params: {
    query: string;
  };
};

export type SearchResult = {
  hits?: string[];
};

export type ChangedNotification = {
  method: "notifications/com.example/rate-hints/changed";
  params?: {
    uri?: string;
  };
};

export type TraceRequestMeta = {
  id: string;
};

export type CostResultMeta = number;

export type OriginNotificationMeta = string;

export type PriceMember = number;

export type BudgetRequestMember = number;

export type BusyError = {
  retryInMs?: number;
};

/** The schema has none. */
export type ToolResultMeta = never;

/** The method of each request from a client, and the definitions that describe it. */
export const METHODS = {
  search: {
    method: "com.example/rate-hints/search",
    request: "SearchRequest",
    result: "SearchResult",
  },
} as const;

/** Each request's params and result. */
export type Methods = {
  search: {
    params: SearchRequest["params"];
    result: SearchResult;
  };
};

/** The method of each notification from a server, and the definition that describes it. */
export const NOTIFICATIONS = {
  changed: {
    method: "notifications/com.example/rate-hints/changed",
    notification: "ChangedNotification",
  },
} as const;

/** Each notification's params. */
export type Notifications = {
  changed: NonNullable<ChangedNotification["params"]>;
};

/** The method of each notification from a client, and the definition that describes it. */
export const CLIENT_NOTIFICATIONS = {} as const;

/** Each notification's params. */
export type ClientNotifications = { [Key in never]: never };

/** Each `_meta` entry or member of core requests: its key, methods and definition. */
export const REQUEST_META = {
  trace: {
    key: "com.example/rate-hints",
    methods: ["tools/call"],
    definition: "TraceRequestMeta",
  },
  budget: {
    key: "budget",
    methods: ["tools/call"],
    definition: "BudgetRequestMember",
    member: true,
    required: true,
  },
} as const;

/** Each entry's methods and value. */
export type RequestMetaEntries = {
  trace: {
    method: "tools/call";
    value: TraceRequestMeta;
  };
  budget: {
    method: "tools/call";
    value: BudgetRequestMember;
    required: true;
  };
};

/** Each `_meta` entry or member of core results: its key, methods and definition. */
export const RESULT_META = {
  cost: {
    key: "com.example/rate-hints",
    methods: ["tools/call"],
    definition: "CostResultMeta",
  },
} as const;

/** Each entry's methods and value. */
export type ResultMetaEntries = {
  cost: {
    method: "tools/call";
    value: CostResultMeta;
  };
};

/** Each `_meta` entry of what a server sends: its key, methods and definition. */
export const MESSAGE_META = {
  origin: {
    key: "com.example/rate-hints",
    methods: ["notifications/progress"],
    definition: "OriginNotificationMeta",
  },
} as const;

/** Each entry's methods and value. */
export type MessageMetaEntries = {
  origin: {
    method: "notifications/progress";
    value: OriginNotificationMeta;
  };
};

/** Each `_meta` entry or member of core objects: its key, objects and definition. */
export const OBJECT_META = {
  price: {
    key: "price",
    objects: ["Tool"],
    definition: "PriceMember",
    member: true,
  },
} as const;

/** Each entry's objects and value. */
export type ObjectMetaEntries = {
  price: {
    object: "Tool";
    value: PriceMember;
  };
};

/** Each error, and the definition of its data. */
export const ERRORS = {
  busy: {
    code: 4001,
    message: "Busy",
    definition: "BusyError",
  },
} as const;

/** Each error's data. */
export type ErrorData = {
  busy: BusyError;
};

/** The type of each definition, by its name in the schema. */
export type DefinitionTypes = {
  ClientSettings: ClientSettings;
  ServerSettings: ServerSettings;
  SearchRequest: SearchRequest;
  SearchResult: SearchResult;
  ChangedNotification: ChangedNotification;
  TraceRequestMeta: TraceRequestMeta;
  CostResultMeta: CostResultMeta;
  OriginNotificationMeta: OriginNotificationMeta;
  PriceMember: PriceMember;
  BudgetRequestMember: BudgetRequestMember;
  BusyError: BusyError;
};

/** What the handlers validate against: the schema's files as one, without annotations. */
export const DEFINITIONS = {
  ClientSettings: {
    type: "object",
    required: ["region"],
    properties: { region: { type: "string" } },
  },
  ServerSettings: { type: "object", properties: { quota: { type: "integer" } } },
  SearchRequest: {
    type: "object",
    required: ["method", "params"],
    properties: {
      method: { const: "com.example/rate-hints/search" },
      params: {
        type: "object",
        required: ["query"],
        properties: { query: { type: "string" } },
      },
    },
  },
  SearchResult: {
    type: "object",
    properties: { hits: { type: "array", items: { type: "string" } } },
  },
  ChangedNotification: {
    type: "object",
    required: ["method"],
    properties: {
      method: { const: "notifications/com.example/rate-hints/changed" },
      params: { type: "object", properties: { uri: { type: "string" } } },
    },
  },
  TraceRequestMeta: { type: "object", required: ["id"], properties: { id: { type: "string" } } },
  CostResultMeta: { type: "number" },
  OriginNotificationMeta: { type: "string" },
  PriceMember: { type: "number" },
  BudgetRequestMember: { type: "integer" },
  BusyError: { type: "object", properties: { retryInMs: { type: "integer" } } },
};
