import { discoverAndRequestJwtAuthGrant } from "@modelcontextprotocol/client";
import { decodeJwt, decodeProtectedHeader, SignJWT, UnsecuredJWT } from "jose";
import { afterAll, expect, test, vi } from "vitest";
import { startDevIssuer } from "../../templates/typescript/auth/examples/dev-issuer/index.js";
import {
  createKeyPair,
  secondsFromNow,
} from "../../templates/typescript/auth/examples/dev-issuer/provider.js";
import { skipAMinute } from "./support/connect.js";
import {
  bearer,
  createServerAuth,
  initialize,
  SCOPES,
  signToken,
  startProtected,
} from "./support/protected.js";

const issuer = await startDevIssuer(SCOPES);
afterAll(issuer.close);

const start = () => startProtected({ issuer: issuer.url });
const metadataUrl = (url: URL) => `${url.origin}/.well-known/oauth-protected-resource/mcp`;

/** The reason shows that a token failed the check in question, and not some other one. */
async function expectRefusal(url: URL, response: Response, status: 401 | 403, reason: string) {
  const error = status === 401 ? "invalid_token" : "insufficient_scope";
  expect(response.status).toBe(status);
  const challenge = response.headers.get("www-authenticate");
  expect(challenge).toContain(`Bearer error="${error}"`);
  expect(challenge).toContain(`scope="${SCOPES.join(" ")}"`);
  expect(challenge).toContain(`resource_metadata="${metadataUrl(url)}"`);
  expect(await response.json()).toEqual({
    error,
    error_description: expect.stringContaining(reason),
  });
}

test("the protected-resource metadata needs no token", async () => {
  const url = await start();
  expect(await (await fetch(metadataUrl(url))).json()).toEqual({
    resource: url.href,
    authorization_servers: [issuer.url],
    scopes_supported: SCOPES,
  });
});

test("a valid token passes, with further audiences and scopes too", async () => {
  const url = await start();
  const more = { aud: ["https://other.example", url.href], scope: `other ${SCOPES.join(" ")}` };
  for (const claims of [{}, more]) {
    expect((await initialize(url, bearer(await signToken(issuer, url, claims)))).status).toBe(200);
  }
});

test.each(["POST", "GET", "DELETE"])("%s without a token: 401", async (method) => {
  const url = await start();
  await expectRefusal(url, await fetch(url, { method }), 401, "Missing Authorization");
});

test("a valid token in the query or under another scheme: 401", async () => {
  const url = await start();
  const token = await signToken(issuer, url);
  await expectRefusal(url, await initialize(`${url}?access_token=${token}`), 401, "Missing");
  await expectRefusal(
    url,
    await initialize(url, { authorization: `Basic ${token}` }),
    401,
    "format",
  );
});

test.each([
  ["of another issuer", { iss: "https://other.example" }, '"iss"'],
  ["for another resource", { aud: "https://other.example/mcp" }, '"aud"'],
  ["without an audience", { aud: undefined }, '"aud"'],
  ["that has expired", { exp: secondsFromNow(-1) }, '"exp"'],
  ["that never expires", { exp: undefined }, '"exp"'],
  ["that is not valid yet", { nbf: secondsFromNow(3600) }, '"nbf"'],
  ["without a client", { client_id: undefined }, "no client"],
  ["without a subject", { sub: undefined }, "no subject"],
  ["with a list for its scope", { scope: SCOPES }, "not a string"],
  ["that is bound to a key", { cnf: { jkt: "thumbprint" } }, "bound to a key"],
])("a token %s: 401", async (_case, claims, reason) => {
  const url = await start();
  const token = await signToken(issuer, url, claims);
  await expectRefusal(url, await initialize(url, bearer(token)), 401, reason);
});

test.each([
  ["of an ID token", "JWT"],
  ["of an ID-JAG", "oauth-id-jag+jwt"],
  ["left out", undefined],
])("the issuer's signature and the right claims, with the type %s: 401", async (_case, typ) => {
  const url = await start();
  const token = await signToken(issuer, url, {}, { typ });
  await expectRefusal(url, await initialize(url, bearer(token)), 401, '"typ"');
});

test("a user's real ID token or ID-JAG in place of an access token: 401", async () => {
  const url = await start();
  const { idToken, identityProvider } = await issuer.signIn("user");
  const { jwtAuthGrant } = await discoverAndRequestJwtAuthGrant({
    ...identityProvider,
    idpUrl: identityProvider.issuer,
    idToken,
    audience: issuer.url,
    resource: url,
    scope: SCOPES.join(" "),
  });
  for (const token of [idToken, jwtAuthGrant]) {
    await expectRefusal(url, await initialize(url, bearer(token)), 401, "no applicable key");
  }
});

test("the right claims without the issuer's signature: 401", async () => {
  const url = await start();
  const valid = await signToken(issuer, url);
  const claims = decodeJwt(valid);
  const sign = (alg: string, key: Parameters<SignJWT["sign"]>[0]) =>
    new SignJWT(claims).setProtectedHeader({ ...decodeProtectedHeader(valid), alg }).sign(key);

  for (const [token, reason] of [
    [await sign("ES256", createKeyPair().privateKey), "signature verification failed"],
    [await sign("HS256", new Uint8Array(32)), "not allowed"],
    [new UnsecuredJWT(claims).encode(), "not allowed"],
    ["not-a-jwt", "Invalid Compact JWS"],
  ] as const) {
    await expectRefusal(url, await initialize(url, bearer(token)), 401, reason);
  }
});

test.each([undefined, "other", SCOPES.map((scope) => `${scope}-not`).join(" ")])(
  "a valid token with the scope %s: 403",
  async (scope) => {
    const url = await start();
    const token = await signToken(issuer, url, { scope });
    await expectRefusal(url, await initialize(url, bearer(token)), 403, "Insufficient scope");
  },
);

test("a legacy session belongs to the caller that opened it, and is no credential", async () => {
  const url = await start();
  const opened = await initialize(url, bearer(await signToken(issuer, url)));
  const session = { "mcp-session-id": opened.headers.get("mcp-session-id") ?? "" };
  const end = async (claims: Record<string, string>) => {
    const headers = { ...session, ...bearer(await signToken(issuer, url, claims)) };
    return (await fetch(url, { method: "DELETE", headers })).status;
  };

  expect((await fetch(url, { method: "DELETE", headers: session })).status).toBe(401);
  expect(await end({ sub: "other-user" })).toBe(404);
  expect(await end({ client_id: "other-client" })).toBe(404);
  expect(await end({})).toBe(200);
});

test("one caller cannot take every legacy session, and at its cap loses only its own", async () => {
  const url = await startProtected({ issuer: issuer.url, maxSessions: 2, maxSessionsPerCaller: 1 });
  async function open(sub) {
    const token = bearer(await signToken(issuer, url, { sub }));
    const { status, headers } = await initialize(url, token);
    return { status, headers: { ...token, "mcp-session-id": headers.get("mcp-session-id") } };
  }
  const [first, second] = [await open("first"), await open("second")];
  expect([await open("second"), await open("third")]).toMatchObject([
    { status: 429 },
    { status: 503 },
  ]);
  skipAMinute();
  const end = async ({ headers }) => (await fetch(url, { method: "DELETE", headers })).status;
  expect(await Promise.all([first, second, await open("second")].map(end))).toEqual([
    200, 404, 200,
  ]);
});

test("behind a proxy, the audience is the public URL and not the local one", async () => {
  const resource = new URL("https://mcp.example/mcp");
  const url = await startProtected({ issuer: issuer.url, resource: resource.href });
  expect(await (await fetch(metadataUrl(url))).json()).toMatchObject({ resource: resource.href });
  expect((await initialize(url, bearer(await signToken(issuer, resource)))).status).toBe(200);
  const local = await initialize(url, bearer(await signToken(issuer, url)));
  await expectRefusal(resource, local, 401, '"aud"');
});

test("when the issuer's keys are out of reach: 500, and the operator is told", async () => {
  const stopped = await startDevIssuer(SCOPES);
  const onError = vi.fn();
  const url = await startProtected({ issuer: stopped.url, onError });
  await stopped.close();
  expect((await initialize(url, bearer(await signToken(stopped, url)))).status).toBe(500);
  expect(String(onError.mock.lastCall)).toContain("Cannot load the keys");
});

test("the verifier also works without the gate", async () => {
  const resource = "https://mcp.example/mcp";
  const verifier = (await createServerAuth({ issuer: issuer.url })).verifier(resource);
  const authInfo = await verifier.verifyAccessToken(await signToken(issuer, resource));
  expect(authInfo).toMatchObject({ clientId: "test-client", scopes: SCOPES });
});
