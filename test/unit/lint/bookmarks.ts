import { readFileSync } from "node:fs";

/** A spec with no finding. It and the cases beside it were written for these tests, and are model-labelled. */
export const bookmarks = readCase("bookmarks.md");

export function readCase(name) {
  return readFileSync(new URL(`cases/${name}`, import.meta.url), "utf8");
}

/** `text` with the first `find` replaced. */
export function edit(text, find, replacement) {
  if (!text.includes(find)) throw new Error(`The text has no ${find}`);
  return text.replace(find, () => replacement);
}

export const swap = (find, replacement) => edit(bookmarks, find, replacement);

/** The spec with more text at the end of its section on `bookmarks/create`. */
export const add = (text) => swap("Failures are listed", `${text}\n\nFailures are listed`);

export const fence = (code, language = "json") => `\`\`\`${language}\n${code}\n\`\`\``;

export const addJson = (code, language) => add(fence(code, language));

export const addError = (row) => swap("| `4101` ", `${row}\n| \`4101\` `);

export const withMetaKey = (key) => swap("com.example/shelf", key);

export const sep = `# SEP-0000: Bookmarks

- **Status**: Draft
- **Type**: Extensions Track
- **Created**: 2026-09-01
- **Author(s)**: Test (@test)
- **Sponsor**: None (seeking sponsor)
- **PR**: None yet
- **Extension Identifier**: \`com.example/bookmarks\`
- **Working Group**: Storage
- **Extension Maintainers**: @test

## Abstract

Labels for resources.

## Motivation

Addresses are long.

## Specification

In the words of BCP 14, a client MUST NOT send a label to a server that does not declare the extension.

## Rationale

It is small.

## Backward Compatibility

It only adds.

## Security Implications

Labels are untrusted.

## Reference Implementation

See [the prototype](https://example.com/bookmarks).
`;
