import { generateKeyPairSync } from "node:crypto";
import { auth } from "@modelcontextprotocol/client";
import { jwtVerify, SignJWT } from "jose";
import { expect, onTestFinished, test } from "vitest";
import { providerFor } from "../../src/runtime/auth/providers.js";
import { listen } from "../../src/runtime/http/serve.js";
import {
  bearer,
  connectAs,
  createServerAuth,
  SCOPES,
  startProtected,
} from "./support/protected.js";

const RESOURCE = "https://mcp.example/mcp";
const now = () => Math.floor(Date.now() / 1000);
const ecKey = () => generateKeyPairSync("ec", { namedCurve: "P-256" });

/** An issuer at which nobody signs in, with the least metadata that RFC 8414 allows it. */
async function startIssuer(metadata = {}, document = "oauth-authorization-server") {
  const keys = [];
  const [tokenRequests, keyRequests] = [[], []];
  const { url, close } = await listen(0, async (request, { origin }) => {
    switch (new URL(request.url).pathname) {
      case `/.well-known/${document}`:
        return Response.json({
          issuer: origin,
          token_endpoint: `${origin}/token`,
          jwks_uri: `${origin}/jwks`,
          response_types_supported: [],
          grant_types_supported: ["client_credentials"],
          ...metadata,
        });
      case "/jwks":
        keyRequests.push(request);
        return Response.json({ keys });
      case "/token": {
        const body = Object.fromEntries(new URLSearchParams(await request.text()));
        const basic = atob(request.headers.get("authorization")?.slice(6) ?? "").split(":");
        tokenRequests.push({
          ...body,
          basic: basic.map((part) => new URLSearchParams(`v=${part}`).get("v")),
        });
        return Response.json({
          access_token: await sign({ aud: body.resource }),
          token_type: "Bearer",
          issued_token_type: body.requested_token_type,
        });
      }
      default:
        return new Response(null, { status: 404 });
    }
  });
  onTestFinished(close);

  function publish(pair, members = {}) {
    keys.push({ ...pair.publicKey.export({ format: "jwk" }), ...members });
    return pair;
  }
  const first = publish(ecKey(), { kid: "first" });
  function sign(claims = {}, header = { kid: "first" }, { privateKey } = first) {
    const valid = { iss: url.origin, aud: RESOURCE, client_id: "a", sub: "b", exp: now() + 600 };
    return new SignJWT({ ...valid, scope: SCOPES.join(" "), ...claims })
      .setProtectedHeader({ alg: "ES256", typ: "at+jwt", ...header })
      .sign(privateKey);
  }
  return { url: url.origin, publish, sign, tokenRequests, keyRequests };
}

/** With an authorization endpoint, so that each test has one cause. */
const usual = { authorization_endpoint: "https://auth.example/authorize" };

async function startVerifier() {
  const issuer = await startIssuer(usual);
  const verifier = (await createServerAuth({ issuer: issuer.url })).verifier(RESOURCE);
  const check = async (token) =>
    verifier.verifyAccessToken(await token).then(
      () => "valid",
      ({ message }) => message,
    );
  return { ...issuer, check };
}

const secret = { clientId: "urn:app:é", clientSecret: "a+b c%2F:&ü" };
const service = (issuer) => ({ flow: "client-credentials", issuer: issuer.url, ...secret });

/** Fetches a token for a server that publishes this metadata. */
function authorize(credentials, metadata) {
  const fetchFn = async (to, init) => {
    if (!String(to).startsWith("https://mcp.example/")) return fetch(to, init);
    return metadata
      ? Response.json({ resource: RESOURCE, ...metadata })
      : new Response(null, { status: 404 });
  };
  return auth(providerFor(credentials), { serverUrl: RESOURCE, fetchFn });
}

test.each(["oauth-authorization-server", "openid-configuration"])(
  "both sides work with an issuer whose %s has no authorization endpoint",
  async (document) => {
    const issuer = await startIssuer({}, document);
    const url = await startProtected({ issuer: issuer.url });
    await connectAs(url, service(issuer), [], "2026-07-28");
    const copy = await fetch(new URL("/.well-known/oauth-authorization-server", url));
    expect(await copy.json()).not.toHaveProperty("authorization_endpoint");
  },
);

test.each([
  ["EdDSA", "ed25519", {}],
  ["Ed25519", "ed25519", {}],
  ["ES256", "ec", { namedCurve: "P-256" }],
  ["ES384", "ec", { namedCurve: "P-384" }],
  ["ES512", "ec", { namedCurve: "P-521" }],
  ["RS256", "rsa", { modulusLength: 2048 }],
  ["PS256", "rsa", { modulusLength: 2048 }],
])("a client signs with %s, from a JWK or from text", async (algorithm, type, options) => {
  const issuer = await startIssuer();
  const pair = generateKeyPairSync(type, options);
  const text = pair.privateKey.export({ format: "pem", type: "pkcs8" });
  const savedOnWindows = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const client = { flow: "client-credentials", issuer: issuer.url, clientId: "a", algorithm };
  for (const privateKey of [pair.privateKey.export({ format: "jwk" }), text, savedOnWindows]) {
    await authorize({ ...client, privateKey }, { authorization_servers: [issuer.url] });
    const signed = await jwtVerify(issuer.tokenRequests.pop().client_assertion, pair.publicKey);
    expect(signed).toMatchObject({ protectedHeader: { alg: algorithm }, payload: { sub: "a" } });
  }
});

test("metadata that lacks what is needed is named in one line", async () => {
  const { url } = await startIssuer({ token_endpoint: undefined });
  await expect(createServerAuth({ issuer: url })).rejects.toThrow(
    /^Cannot read .*: it has no valid token_endpoint$/,
  );
});

test.each([
  [undefined, { basic: Object.values(secret) }],
  [["client_secret_post"], { client_id: secret.clientId, client_secret: secret.clientSecret }],
])("any id and secret arrive whole at an issuer that takes %j", async (methods, expected) => {
  const issuer = await startIssuer({ ...usual, token_endpoint_auth_methods_supported: methods });
  await authorize(service(issuer), { authorization_servers: [issuer.url] });
  expect(issuer.tokenRequests).toMatchObject([expected]);
});

test.each([[["client_secret_basic"]], [undefined]])(
  "in the enterprise flow, both requests use Basic authentication at an issuer that takes %j",
  async (methods) => {
    const issuer = await startIssuer({ ...usual, token_endpoint_auth_methods_supported: methods });
    const identityProvider = { issuer: issuer.url, ...secret };
    const user = {
      ...service(issuer),
      flow: "enterprise-managed",
      identityProvider,
      idToken: "id",
    };
    await authorize(user, { authorization_servers: [issuer.url] });
    const basic = Object.values(secret);
    expect(issuer.tokenRequests).toMatchObject([{ basic, audience: issuer.url }, { basic }]);
    expect(issuer.tokenRequests[0]).not.toHaveProperty("client_secret");
  },
);

test("a client finds its issuer among several, and gets no token for a server that names none", async () => {
  const [issuer, other] = [await startIssuer(usual), await startIssuer(usual)];
  await expect(authorize(service(issuer))).rejects.toThrow("no protected-resource metadata");
  await expect(authorize(service(issuer), {})).rejects.toThrow(issuer.url);
  await authorize(service(issuer), { authorization_servers: [other.url, issuer.url] });
  expect([issuer.tokenRequests.length, other.tokenRequests.length]).toEqual([1, 0]);
});

test.each(["https://mcp.example", "https://mcp.example/"])(
  "the resource %s is published as written, and is the audience in either spelling",
  async (resource) => {
    const issuer = await startIssuer(usual);
    const gate = (await createServerAuth({ issuer: issuer.url })).gate(resource);
    const published = await gate(
      new Request("https://mcp.example/.well-known/oauth-protected-resource"),
    );
    expect(published.headers.get("access-control-allow-origin")).toBe("*");
    expect(await published.json()).toMatchObject({ resource });
    const send = async (aud) =>
      gate(new Request(resource, { headers: bearer(await issuer.sign({ aud })) }));
    expect(await send("https://mcp.example")).toMatchObject({ clientId: "a" });
    expect(await send("https://mcp.example/")).toMatchObject({ clientId: "a" });
    expect(await send(RESOURCE)).toMatchObject({ status: 401 });
  },
);

test("the issuer's clock may be a little ahead, which lengthens no token's life", async () => {
  const { check, sign } = await startVerifier();
  expect(await check(sign({ nbf: now() + 30 }))).toBe("valid");
  expect(await check(sign({ nbf: now() + 600 }))).toContain('"nbf"');
  expect(await check(sign({ exp: now() - 1 }))).toContain('"exp"');
});

test("a token without a kid is tried against each key", async () => {
  const { check, sign, publish } = await startVerifier();
  const second = publish(ecKey());
  expect(await check(sign({}, {}))).toBe("valid");
  expect(await check(sign({}, {}, second))).toBe("valid");
  expect(await check(sign({ aud: "other" }, {}, second))).toContain('"aud"');
  expect(await check(sign({}, {}, ecKey()))).toContain("signature");
});

test.each([{ kid: "new" }, {}])(
  "a key that is new since the last token is found: %j",
  async (header) => {
    const { check, sign, publish } = await startVerifier();
    expect(await check(sign())).toBe("valid");
    expect(await check(sign({}, header, publish(ecKey(), header)))).toBe("valid");
  },
);

test("tokens with unknown keys share one request to the issuer", async () => {
  const { check, sign, keyRequests } = await startVerifier();
  const tokens = await Promise.all(
    Array.from({ length: 20 }, (_, kid) => sign({}, { kid: `${kid}` })),
  );
  await check(tokens[0]);
  const before = keyRequests.length;
  expect(await Promise.all(tokens.map(check))).not.toContain("valid");
  expect(keyRequests.length - before).toBe(1);
});

test.each([undefined, "EdDSA", "Ed25519"])(
  "an Ed25519 key marked %s serves both names",
  async (alg) => {
    const { check, sign, publish } = await startVerifier();
    const key = publish(generateKeyPairSync("ed25519"), { alg });
    expect(await check(sign({}, { alg: "EdDSA" }, key))).toBe("valid");
    expect(await check(sign({}, { alg: "Ed25519" }, key))).toBe("valid");
  },
);
