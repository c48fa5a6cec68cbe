import { generateKeyPairSync, type KeyObject, randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type JWTHeaderParameters, type JWTPayload, SignJWT } from "jose";
import Provider, { type Adapter, type AdapterPayload, type Configuration } from "oidc-provider";

export const ALGORITHM = "ES256";

export interface DevProvider {
  url: string;
  provider: Provider;
  publicKey: KeyObject;
  /** Signs as this provider. It sets `iss`, `iat` and `jti`, unless the claims do. */
  sign(header: Partial<JWTHeaderParameters>, claims: JWTPayload): Promise<string>;
  close(): Promise<void>;
}

/** Runs oidc-provider on a free port of 127.0.0.1, with a key that lasts as long as it does. */
export async function startProvider(configuration: Configuration): Promise<DevProvider> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const { publicKey, privateKey } = createKeyPair();
  const kid = randomUUID();
  const provider = new Provider(url, {
    ...configuration,
    adapter: createStore,
    jwks: { keys: [{ ...privateKey.export({ format: "jwk" }), kid }] },
    cookies: { keys: [createSecret()] },
    clientDefaults: { response_types: [], id_token_signed_response_alg: ALGORITHM },
    features: { ...configuration.features, devInteractions: { enabled: false } },
  });
  provider.on("server_error", (_context, error) => console.error(error));
  server.on("request", provider.callback());

  return {
    url,
    provider,
    publicKey,
    sign: (header, claims) =>
      new SignJWT({ iss: url, iat: secondsFromNow(0), jti: randomUUID(), ...claims })
        .setProtectedHeader({ alg: ALGORITHM, kid, ...header })
        .sign(privateKey),
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

export function createKeyPair() {
  return generateKeyPairSync("ec", { namedCurve: "P-256" });
}

export function createSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function secondsFromNow(seconds: number): number {
  return Math.floor(Date.now() / 1000) + seconds;
}

/** These flows store only the client assertions already seen, to refuse a replay. */
function createStore(): Adapter {
  const entries = new Map<string, AdapterPayload>();
  const unused = async () => undefined;
  return {
    upsert: async (id, payload) => void entries.set(id, payload),
    find: async (id) => entries.get(id),
    findByUid: unused,
    findByUserCode: unused,
    consume: unused,
    destroy: unused,
    revokeByGrantId: unused,
  };
}
