import fc from "fast-check";
import { expect, test } from "vitest";
import { Secrets } from "../../../src/verify/report/secrets.js";

const KEY = "madeUp+First/Half&more%41Second~Half==";
const secrets = new Secrets({ "x-key": KEY });

const hex = (character, width) => character.charCodeAt(0).toString(16).padStart(width, "0");
const each = (pattern, encode) => (text) => text.replace(pattern, encode);
const NAMES = { "+": "plus", "=": "equals", "&": "amp", "/": "sol", "%": "percnt", "\\": "bsol" };
const ENCODERS = [
  (text) => JSON.stringify(text).slice(1, -1).replaceAll("/", "\\/"),
  each(/[+=&\\]/g, (c) => `\\u${hex(c, 4).toUpperCase()}`),
  each(/./g, (c) => `\\u${hex(c, 4)}`),
  each(/\W/g, (c) => `\\x${hex(c, 2)}`),
  each(/./g, (c) => `&#${c.charCodeAt(0)};`),
  each(/\W/g, (c) => `&#x${hex(c, 2)};`),
  each(/[+=&/%\\]/g, (c) => `&${NAMES[c]};`),
  each(/./g, (c) => `%${hex(c, 2)}`),
  encodeURIComponent,
  (text) => text.replaceAll("~", "~0").replaceAll("/", "~1"),
];

test("a secret is hidden whole under any three encodings", () => {
  const encoders = fc.array(fc.constantFrom(...ENCODERS), { maxLength: 3 });
  fc.assert(
    fc.property(encoders, (chosen) => {
      const echo = chosen.reduce((text, encode) => encode(text), KEY);
      expect(secrets.hideIn(`unknown key: ${echo} sent`)).toBe("unknown key: [hidden] sent");
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("what a cut leaves of it is hidden, from eight characters on", () => {
  for (const encode of [(text) => text, ...ENCODERS]) {
    for (let at = 8; at <= KEY.length - 8; at++) {
      for (const part of [KEY.slice(0, at), KEY.slice(at)]) {
        expect(secrets.hideIn(`a ${encode(part)}`)).toMatch(/^a ?\[hidden\]$/);
      }
    }
  }
});

test.each(["made…", "madeU...", "madeUp\\u00…"])("the short start %s is hidden", (text) => {
  expect(secrets.hideIn(`got ${text}`)).toMatch(/^got \[hidden\]/);
});

test.each(["", "a", "ab"])("Base64 is hidden after the prefix %j", (prefix) => {
  const encoded = Buffer.from(prefix + KEY).toString("base64");
  expect(secrets.hideIn(encoded)).toMatch(/^\w{0,3}\[hidden\]=*$/);
});

test.each([
  ["authorization", "Bearer a1b2", "token a1b2", "token [hidden]"],
  [
    "authorization",
    `Basic ${btoa("ada:open sesame")}`,
    "open+sesame is wrong",
    "[hidden] is wrong",
  ],
  ["cookie", "a=1; id=x%2By%2Bz", "id is x+y+z", "id is [hidden]"],
])("a part of %s: %s is hidden", (name, value, text, shown) => {
  expect(new Secrets({ [name]: value }).hideIn(text)).toBe(shown);
});

test("other text stays as it is, escapes included", () => {
  const text = 'Bearer error="invalid_token" made of 100%25 &amp; \\u0041… 😀';
  expect(new Secrets({ authorization: "Bearer eyJhbGciOi", "x-key": KEY }).hideIn(text)).toBe(text);
  expect(new Secrets({ "x-debug": "of" }).hideIn(text)).toBe(text);
});
