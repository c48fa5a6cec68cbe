import { expect, test } from "vitest";
import { syntaxChecksumOf } from "../../../src/emit/typescript/code/syntax-checksum.js";

test.each([
  [`const a = { "b": "it's", c: 0xFF, };`, "const a = {b: 'it\\'s', c: 0xff}"],
  ["f((a) => (a ?? b), new C());", "f(a => a ?? b, new C)"],
  ["a();\n[b] = c;", "a()\n;[b] = c"],
  ["type A = B | (() => void);", "type A =\n  | B\n  | (() => void)"],
  ["interface A { b: 1; c: 2 }", "interface A {\n  b: 1,\n  c: 2,\n}"],
  ["/**\n * Why.\n */\nlet a = `x\ny`;", "\t/**\r\n\t * Why.\r\n\t */\r\nlet a = `x\r\ny`"],
  [
    'import { b, type A } from "x";\nimport * as c from "y";\nexport { e, d } from "z";',
    'import * as c from "y";\nimport type { A } from "x";\nimport { b } from "x";\nexport { d, e } from "z";',
  ],
])("%j is %j in another format", (code, formatted) => {
  expect(syntaxChecksumOf(code)).toMatch(/^[\da-f]{16}$/);
  expect(syntaxChecksumOf(formatted)).toBe(syntaxChecksumOf(code));
});

test.each([
  ["(a + b) * c", "a + b * c"],
  ["(a?.b).c", "a?.b.c"],
  ["type A = (B | C)[]", "type A = B | C[]"],
  ["type A = B | C", "type A = B & C"],
  ["function f() { return a }", "function f() { return\na }"],
  ["for (a; ; ) {}", "for (; a; ) {}"],
  ["if (a) b()", "if (a); b()"],
  ["const [, a] = b", "const [a] = b"],
  ["f(a, b)", "f((a, b))"],
  ['f("a b")', 'f("a  b")'],
  ["f(`a b`)", "f(`a\nb`)"],
  ['f("a")', "f(a)"],
  ['f("1")', "f(1)"],
  ["f(/a b/)", "f(/ab/)"],
  ["const a = 1", "let a = 1"],
  ["a(); b()", "b(); a()"],
  ["a()", "a() // Mine."],
  ["f(a /* one */)", "f(a /* two */)"],
  ["/** One. */ function f() {}", "/** Two. */ function f() {}"],
  ["f([a, b])", "f([a b])"],
  ['import { a } from "x"', 'import { a } from "y"'],
  ['import { a } from "x"', 'import { b as a } from "x"'],
  ['import { a } from "x"', 'import type { a } from "x"'],
  ['import { a } from "x"', 'export { a } from "x"'],
  ['import { a } from "x"', 'import { a } from "x"; import "./mine.js"'],
])("%j differs from %j", (code, edited) => {
  expect(syntaxChecksumOf(edited)).not.toBe(syntaxChecksumOf(code));
});
