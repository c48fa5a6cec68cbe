import { isLoopback } from "../wire/loopback.js";

/** A shorter value is no secret, and hiding it wherever it occurs would leave nothing readable. */
const MIN_SECRET_LENGTH = 4;
/** A peer may cut a secret anywhere, so this many of its characters in a row count as the secret. */
const FRAGMENT_LENGTH = 8;
const MAX_NESTING = 8;

/** One character as JSON, other languages' strings, HTML, a URL or a JSON Pointer escapes it. */
const ESCAPE =
  /\\u([\da-f]{4})|(?:\\x|%)([\da-f]{2})|&#x([\da-f]{1,6});|&#(\d{1,7});|&(\w{2,32});|\\([^a-z\d])|(~)0|~1|\\[nrt]/gi;
/** The entities that can be part of a further escape. No other stands for a letter or a digit. */
const ENTITIES = new Map(
  Object.entries({ amp: "&", bsol: "\\", num: "#", percnt: "%", semi: ";" }),
);
/** Where a text was shortened, perhaps in the middle of an escape. */
const ELLIPSIS = /(?:[\\%&]+[#\w]{0,8})?(?:…|\.\.\.)/g;

/** A text with some escapes undone. Its character `i` starts at `offsets[i]` in the original. */
interface Decoded {
  text: string;
  offsets: number[];
}

/** Finds the values of `--header` and `--caller` in what a peer wrote, however it has escaped or cut them. */
export class Secrets {
  /** What to look for, by length. */
  readonly #needles = new Map<number, Set<string>>();
  /** The starts that are too short for a needle, longest first. They count before an ellipsis. */
  readonly #starts: string[] = [];

  constructor(...headersOfCallers: Record<string, string>[]) {
    for (const value of headersOfCallers.flatMap((headers) => Object.values(headers))) {
      this.#addNeedle(comparable(value));
      const parts = secretsIn(value).filter(({ length }) => length >= MIN_SECRET_LENGTH);
      for (const form of parts.flatMap(formsOf)) this.#addFragments(comparable(form));
    }
    this.#starts.sort((a, b) => b.length - a.length);
  }

  hideIn(text: string): string {
    if (this.#needles.size === 0) return text;
    const isHidden = new Uint8Array(text.length);
    for (const decoded of decodings(text)) {
      for (const [start, end] of this.#find(decoded.text)) {
        isHidden.fill(1, decoded.offsets[start], decoded.offsets[end]);
      }
    }
    return text.replace(/./gs, (character, at) => {
      if (!isHidden[at]) return character;
      return isHidden[at - 1] ? "" : "[hidden]";
    });
  }

  *#find(text: string): Iterable<[start: number, end: number]> {
    const haystack = comparable(text);
    for (const [length, needles] of this.#needles) {
      for (let at = 0; at + length <= haystack.length; at++) {
        if (needles.has(haystack.slice(at, at + length))) yield [at, at + length];
      }
    }
    for (const { index } of text.matchAll(ELLIPSIS)) {
      const start = this.#starts.find((each) => haystack.endsWith(each, index));
      if (start) yield [index - start.length, index];
    }
  }

  #addFragments(secret: string): void {
    const length = Math.min(secret.length, FRAGMENT_LENGTH);
    for (let at = 0; at + length <= secret.length; at++) {
      this.#addNeedle(secret.slice(at, at + length));
    }
    for (let end = MIN_SECRET_LENGTH; end < length; end++) this.#starts.push(secret.slice(0, end));
  }

  #addNeedle(needle: string): void {
    if (needle.length < MIN_SECRET_LENGTH) return;
    this.#needles.set(needle.length, (this.#needles.get(needle.length) ?? new Set()).add(needle));
  }
}

/** A hosted server may have its token in the path, as well as in the query. */
export function printablePartOf(url: URL): string {
  const isPlain = isLoopback(url) || ["/", "/mcp", "/mcp/"].includes(url.pathname);
  return url.origin + (isPlain ? url.pathname : "");
}

/** The value without its scheme, the values of cookies, and a password. */
function secretsIn(value: string): string[] {
  const [, scheme = "", token = value] = /^(\w+) +(\S+)$/.exec(value) ?? [];
  const login = /^basic$/i.test(scheme) ? Buffer.from(token, "base64").toString() : "";
  const assigned = [...value.matchAll(/=\s*"?([^\s;,"]+)/g)].map(([, own = ""]) => own);
  return [token, login, login.slice(login.indexOf(":") + 1), ...assigned];
}

/** A secret may hold escapes of its own, and has three spellings inside a longer Base64 text. */
function formsOf(secret: string): string[] {
  const inBase64 = ["", " ", "  "].map((before) =>
    Buffer.from(before + secret)
      .toString("base64url")
      .slice(before ? before.length + 1 : 0),
  );
  return [...decodings(secret).map(({ text }) => text), ...inBase64];
}

/** Encodings differ in case and in punctuation, as `+` and a space do, so neither counts. */
function comparable(text: string): string {
  return text.replace(/[^a-zA-Z\d]/g, "_").toLowerCase();
}

/** The text as it is, and after each further level of escapes is undone. */
function decodings(text: string): Decoded[] {
  let last: Decoded = { text, offsets: Array.from({ length: text.length + 1 }, (_, at) => at) };
  const all = [last];
  while (all.length <= MAX_NESTING && last.text.search(ESCAPE) >= 0) {
    last = decodeOnce(last);
    all.push(last);
  }
  return all;
}

function decodeOnce({ text, offsets }: Decoded): Decoded {
  const isDropped = new Uint8Array(offsets.length);
  const decoded = text.replace(
    ESCAPE,
    (all, unit, byte, hex, decimal, entity, literal, tilde, at) => {
      isDropped.fill(1, at + 1, at + all.length);
      const digits = unit ?? byte ?? hex;
      if (digits ?? decimal)
        return String.fromCharCode(digits ? Number.parseInt(digits, 16) : +decimal);
      return literal ?? tilde ?? ENTITIES.get(entity) ?? " ";
    },
  );
  return { text: decoded, offsets: offsets.filter((_, at) => !isDropped[at]) };
}
