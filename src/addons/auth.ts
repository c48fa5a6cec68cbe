import type { Addon } from "./addon.js";

/** Its flows are alternatives, so it requires neither's official extension. */
export const auth: Addon<"auth"> = {
  name: "auth",
  summary: "bearer tokens over HTTP",
  mandatory: true,
  breakingChange: "over HTTP, servers now refuse clients without a token",
  replacesVerifyScript: true,
};
