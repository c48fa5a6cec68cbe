/** Parses an address that tokens, secrets or keys travel to or from. `role` names it in errors. */
export function secureUrl(role: string, address: string | URL): URL {
  const url = URL.parse(String(address));
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    throw new Error(`The ${role} must be a URL, such as https://example.com`);
  }
  // Checked first, so that the next message cannot show a password.
  if (url.username || url.password) throw new Error(`The ${role} must not hold credentials`);
  if (url.protocol === "https:" || isLoopback(url)) return url;
  throw new Error(`The ${role} must use https, unless it is on 127.0.0.1 or localhost: ${url}`);
}

/** The same, for the URL that names an issuer or a resource in tokens. */
export function identifierUrl(role: string, address: string | URL): URL {
  const url = secureUrl(role, address);
  if (/[?#]/.test(url.href)) throw new Error(`The ${role} must have no query or fragment`);
  return url;
}

function isLoopback({ hostname }: URL): boolean {
  return hostname === "127.0.0.1" || hostname === "localhost";
}
