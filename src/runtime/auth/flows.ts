/** The official authorization extensions, each with the grant that it takes to the issuer. */
export const FLOWS = {
  "client-credentials": {
    extensionId: "io.modelcontextprotocol/oauth-client-credentials",
    grantType: "client_credentials",
  },
  "enterprise-managed": {
    extensionId: "io.modelcontextprotocol/enterprise-managed-authorization",
    grantType: "urn:ietf:params:oauth:grant-type:jwt-bearer",
  },
} as const;

export type Flow = keyof typeof FLOWS;

/** Declares a flow's official extension, on either side. The SDK's providers do not. */
export function declareFlow(flow: Flow) {
  return { id: FLOWS[flow].extensionId, setup() {} };
}
