import { expect, test } from "vitest";
import { sandboxProxy } from "../../src/runtime/app/sandbox-proxy.js";

function proxyFor(csp) {
  const query = new URLSearchParams({ csp: JSON.stringify(csp) });
  return sandboxProxy(new Request(`http://127.0.0.1:2/?${query}`), "1");
}

test("the policy allows each declared origin for its purpose alone", () => {
  const { headers } = proxyFor({ connectDomains: ["wss://*.example.com:8443"] });
  const directives = headers.get("content-security-policy").split("; ");
  expect(directives.filter((directive) => directive.includes("example"))).toEqual([
    "connect-src wss://*.example.com:8443",
  ]);
  expect(directives).toEqual(
    expect.arrayContaining(["default-src 'none'", "frame-src 'none'", "object-src 'none'"]),
  );
});

test.each(["'unsafe-eval'", "https://a.example; frame-src *", "https://a.example *"])(
  "the origin %j is refused",
  (domain) => expect(proxyFor({ resourceDomains: [domain] }).status).toBe(400),
);
