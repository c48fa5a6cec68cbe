import {
  type AuthInfo,
  getOAuthProtectedResourceMetadataUrl,
  type OAuthTokenVerifier,
  oauthMetadataResponse,
  requireBearerAuth,
  type ServerExtension,
} from "@modelcontextprotocol/server";
import { markProtected, refuseUnauthorized } from "../core/authorized-only.js";
import { type Extension, SERVER_METHODS } from "../core/extension.js";
import { declareFlow, FLOWS, type Flow } from "./flows.js";
import { discoverIssuer, type Issuer } from "./issuer.js";
import { identifierUrl } from "./secure-url.js";
import { createTokenVerifier, type TokenPolicy } from "./token-verifier.js";

export interface AuthDefinition extends TokenPolicy {
  issuer: string | URL;
  /** A token needs all of these. */
  scopes: string[];
  flows?: Flow[];
}

/** Gives the response for a refusal or for metadata, or else the `authInfo` for the MCP handler. */
export type Gate = (request: Request) => Promise<Response | AuthInfo>;

export interface ServerAuth {
  /**
   * The gate for the MCP endpoint whose public URL is `resource`. That is the audience of its
   * tokens, so take it from configuration and never from a request.
   */
  gate(resource: string | URL): Gate;
  /** The token check alone, without scopes, for the SDK's middleware in a web framework. */
  verifier(resource: string | URL): OAuthTokenVerifier;
  /**
   * The `extensions` of a protected server: this one, which now refuses to work for a message that
   * has bypassed the gate, and the official extension of each flow.
   */
  protect(extension: ServerExtension): ServerExtension[];
}

/** Rejects if the issuer is unsafe or out of reach, so that no server starts without it. */
export async function createServerAuth(
  { methods }: Pick<Extension, "methods">,
  definition: AuthDefinition,
): Promise<ServerAuth> {
  const issuer = await discoverIssuer(definition.issuer);
  const flows = definition.flows ?? flowsOf(issuer);
  const guarded = [...SERVER_METHODS, ...Object.values(methods).map(({ method }) => method)];
  const verifier = (resource: string | URL) =>
    createTokenVerifier(issuer, identifierUrl("resource", resource), definition);

  return {
    verifier,
    gate(resource) {
      const resourceServerUrl = identifierUrl("resource", resource);
      const metadata = {
        oauthMetadata: issuer.metadata,
        resourceServerUrl,
        scopesSupported: definition.scopes,
      };
      const requireToken = requireBearerAuth({
        verifier: verifier(resource),
        requiredScopes: definition.scopes,
        resourceMetadataUrl: getOAuthProtectedResourceMetadataUrl(resourceServerUrl),
      });
      return async (request) => {
        const published = oauthMetadataResponse(request, metadata);
        return published ? withResourceAsWritten(published, resource) : requireToken(request);
      };
    },
    protect: (extension) => [requireAuthInfo(extension, guarded), ...flows.map(declareFlow)],
  };
}

/**
 * The SDK adds a slash to a bare origin. Clients pass the published text on to the issuer, which
 * knows the resource by its exact name.
 */
async function withResourceAsWritten(published: Response, resource: string | URL) {
  const { pathname, origin } = new URL(resource);
  if (!published.body || pathname !== "/" || String(resource).endsWith("/")) return published;
  const document = (await published.json()) as Record<string, unknown>;
  if ("resource" in document) document.resource = origin;
  return Response.json(document, published);
}

function flowsOf({ metadata }: Issuer): Flow[] {
  const flows = Object.keys(FLOWS) as Flow[];
  return flows.filter((flow) => metadata.grant_types_supported?.includes(FLOWS[flow].grantType));
}

/** No middleware sees a client's notification, so its listener asks `refuseUnauthorized` itself. */
function requireAuthInfo(extension: ServerExtension, methods: string[]): ServerExtension {
  return {
    id: extension.id,
    setup(context) {
      markProtected(context.mcp);
      for (const method of methods) {
        context.use(method, (request, call, next) => {
          refuseUnauthorized(context.mcp, call.http?.authInfo);
          return next(request, call);
        });
      }
      return extension.setup(context);
    },
  };
}
