/** MCP's three kinds of extension. */
export const KINDS = ["modular", "specialized", "experimental"] as const;

export type Kind = (typeof KINDS)[number];
