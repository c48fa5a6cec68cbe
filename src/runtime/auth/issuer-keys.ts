import { setTimeout } from "node:timers/promises";
import {
  createRemoteJWKSet,
  errors,
  type JWTPayload,
  type JWTVerifyGetKey,
  type JWTVerifyOptions,
  jwtVerify,
} from "jose";

/** Anyone can send a token that no key fits, so this bounds the requests to the issuer. */
const RELOAD_INTERVAL_MS = 1000;

/** RFC 9864 gave EdDSA on Ed25519 a second name. Tokens, keys and settings use either. */
export function namesOfAlgorithm(algorithm: string): string[] {
  const names = ["EdDSA", "Ed25519"];
  return names.includes(algorithm) ? names : [algorithm];
}

/** The keys that an issuer publishes, fetched when needed so that it can rotate them. */
export class IssuerKeys {
  private readonly published;
  private lastReload = -Infinity;
  private nextReload: Promise<void> | undefined;

  constructor(
    private readonly issuer: string,
    url: URL,
  ) {
    // jose would refuse a new key for 30 seconds after each fetch. `reload` waits instead.
    this.published = createRemoteJWKSet(url, { cooldownDuration: Infinity });
  }

  /** Rejects with a `JOSEError` if the token is at fault, and with another error if the issuer is. */
  async verify(token: string, checks: JWTVerifyOptions): Promise<JWTPayload> {
    try {
      return await this.verifyWithKnownKeys(token, checks);
    } catch (error) {
      if (!isWrongKey(error)) throw error;
      await this.reload();
      return this.verifyWithKnownKeys(token, checks);
    }
  }

  private async verifyWithKnownKeys(token: string, checks: JWTVerifyOptions) {
    try {
      return (await jwtVerify(token, this.findKey, checks)).payload;
    } catch (error) {
      if (!(error instanceof errors.JWKSMultipleMatchingKeys)) throw error;
      // A token need not name its key.
      for await (const key of error) {
        try {
          return (await jwtVerify(token, key, checks)).payload;
        } catch (failure) {
          if (!isWrongKey(failure)) throw failure;
        }
      }
      throw new errors.JWSSignatureVerificationFailed();
    }
  }

  private readonly findKey: JWTVerifyGetKey = async (header) => {
    for (const alg of namesOfAlgorithm(header.alg)) {
      try {
        return await this.published({ ...header, alg });
      } catch (error) {
        if (error instanceof errors.JWKSMultipleMatchingKeys) throw error;
        if (!(error instanceof errors.JWKSNoMatchingKey)) throw this.outage(error);
      }
    }
    throw new errors.JWKSNoMatchingKey();
  };

  /** Tokens that arrive before the next fetch is due share it. */
  private reload(): Promise<void> {
    const wait = Math.max(0, this.lastReload + RELOAD_INTERVAL_MS - performance.now());
    this.nextReload ??= setTimeout(wait).then(() => {
      this.nextReload = undefined;
      this.lastReload = performance.now();
      return this.published.reload().catch((error) => Promise.reject(this.outage(error)));
    });
    return this.nextReload;
  }

  /** An outage is not the token's fault: a 401 would send each client to fetch a new one in vain. */
  private outage(cause: unknown): Error {
    return new Error(`Cannot load the keys of the issuer ${this.issuer}`, { cause });
  }
}

function isWrongKey(error: unknown): boolean {
  return (
    error instanceof errors.JWKSNoMatchingKey ||
    error instanceof errors.JWSSignatureVerificationFailed
  );
}
