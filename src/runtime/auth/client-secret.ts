import { type AddClientAuthentication, selectClientAuthMethod } from "@modelcontextprotocol/client";

interface ClientSecret {
  clientId: string;
  clientSecret: string;
}

/** Sends the secret in the way that the SDK would choose for this issuer. */
export function authenticateWithSecret(secret: ClientSecret): AddClientAuthentication {
  const client = { client_id: secret.clientId, client_secret: secret.clientSecret };
  return (headers, params, _url, metadata) => {
    const offered = metadata?.token_endpoint_auth_methods_supported ?? [];
    if (selectClientAuthMethod(client, offered) === "client_secret_basic") {
      headers.set("Authorization", basicAuthorization(secret));
    } else {
      for (const [name, value] of Object.entries(client)) params.set(name, value);
    }
  };
}

/** An issuer form-decodes both parts (RFC 6749, section 2.3.1), but the SDK does not encode them. */
export function basicAuthorization({ clientId, clientSecret }: ClientSecret): string {
  return `Basic ${btoa(`${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`)}`;
}
