// The server and the view share this, so it imports nothing.

/** The structured content of the view's tools. */
export type ViewData = {
  title: string;
  description?: string;
  /** Whether the extension is active for this call. */
  active: boolean;
  updatedAt: string;
};

/** The tools' output schema. The view checks its data against it too. */
export const VIEW_DATA_SCHEMA = {
  type: "object",
  properties: {
    title: { type: "string" },
    description: { type: "string" },
    active: { type: "boolean" },
    updatedAt: { type: "string", format: "date-time" },
  },
  required: ["title", "active", "updatedAt"],
};
