import { expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../../src/runtime/http/serve.js";
import { createServerAuth } from "./support/protected.js";

test.each([
  ["http://auth.example", "must use https"],
  ["http://127.0.0.1.example", "must use https"],
  ["auth.example", "must be a URL"],
  ["localhost:9000", "must be a URL"],
  ["https://auth.example/?tenant=1", "no query"],
  ["https://name:password@auth.example", "must not hold credentials"],
])("the issuer %s is refused before any request", async (issuer, reason) => {
  const fetchSpy = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("No requests"));
  onTestFinished(() => fetchSpy.mockRestore());
  await expect(createServerAuth({ issuer })).rejects.toThrow(reason);
  expect(fetchSpy).not.toHaveBeenCalled();
});

test.each([
  ["names another issuer", { issuer: "https://other.example" }, "mismatch"],
  ["has no list of grants", { grant_types_supported: 1 }, "no valid grant_types_supported"],
  ["has no keys", { jwks_uri: undefined }, "jwks_uri"],
  ["has its keys on plain HTTP", { jwks_uri: "http://keys.example" }, "must use https"],
])("an issuer whose metadata %s is refused", async (_case, change, reason) => {
  const { url, close } = await listen(0, async (_request, { origin }) =>
    Response.json({
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      jwks_uri: `${origin}/jwks`,
      response_types_supported: [],
      ...change,
    }),
  );
  onTestFinished(close);
  await expect(createServerAuth({ issuer: url })).rejects.toThrow(reason);
});

test("an issuer with a path is looked for in each place, and only on its own origin", async () => {
  const asked = [];
  const answer = async (request, { origin }) => {
    const { pathname } = new URL(request.url);
    asked.push(pathname);
    if (pathname.endsWith("/moved")) return Response.redirect(new URL("/metadata", other.url));
    if (!["/metadata", "/tenant/.well-known/openid-configuration"].includes(pathname))
      return new Response(null, { status: 404 });
    const endpoints = { token_endpoint: `${origin}/token`, jwks_uri: `${origin}/jwks` };
    return Response.json({ issuer: `${origin}/tenant`, ...endpoints });
  };
  const [own, other] = [await listen(0, answer), await listen(0, answer)];
  onTestFinished(() => Promise.all([own.close(), other.close()]));
  await createServerAuth({ issuer: new URL("/tenant", own.url) });
  expect(asked).toEqual([
    "/.well-known/oauth-authorization-server/tenant",
    "/.well-known/openid-configuration/tenant",
    "/tenant/.well-known/openid-configuration",
  ]);
  await expect(createServerAuth({ issuer: new URL("/moved", own.url) })).rejects.toThrow(
    "redirects to another origin",
  );
});
