import { declaresType, listTypeScriptBlocks } from "../../extension/typescript-blocks.js";
import { defineMessages, quote } from "../../report/message.js";
import { findMalformedTypes, findTokenFault } from "../../schema/typescript/syntax-faults.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withMember = (member: string) => `\`\`\`ts\ninterface Shelf {\n  ${member}\n  ...\n}\n\`\`\``;

const say = defineMessages({
  curlyQuote: (mark: string) => ({
    message: `TypeScript does not take ${quote(mark)} for a quotation mark.`,
    hint: "Write straight quotes.",
  }),
  unclosed: (opener: string) => ({
    message: `This ${quote(opener)} is never closed.`,
    hint: "Close it, or mark the omission with `...`.",
  }),
  unopened: (closer: string) => ({
    message: `This ${quote(closer)} closes nothing.`,
    hint: "Remove it, or add the bracket that it belongs to.",
  }),
  malformed: (code: string) => ({
    message: `${quote(code)} does not parse as TypeScript.`,
    hint: "Correct it. Put a remark in a comment, and a placeholder in `<…>`.",
  }),
});

export const typescriptSyntax: SpecRule = {
  id: "typescript-syntax",
  severity: "warning",
  summary: "A block that is marked as TypeScript does not parse.",
  reason:
    "Implementers paste declarations into their code, and examples cannot be checked against a type that is unreadable. Quotes, comments and brackets are checked, and the grammar of interfaces and type aliases. `...`, placeholders such as `<a name>`, diff marks and lone members are all fine.",
  source: SOURCES.typescript,
  example: {
    language: "markdown",
    bad: withMember("label string;"),
    good: withMember("label: string;"),
  },
  *check(spec) {
    for (const block of listTypeScriptBlocks([spec])) {
      const fault = mayHaveTokenFault(block.text) ? findTokenFault(block) : undefined;
      const inTypes = () => (declaresType(block) ? findMalformedTypes(block.statements) : []);
      for (const { kind, start, text } of fault ? [fault] : inTypes()) {
        yield { at: block.fence.offsetAt(start), message: say[kind](text) };
      }
    }
  },
};

const CLOSED_TEXT = /\/\/.*|\/\*[\s\S]*?\*\/|"[^"\\\n]*"|'[^'\\\n]*'/g;

/** Far cheaper than reading the tokens, and false for nearly every sound block. */
function mayHaveTokenFault(text: string): boolean {
  if (text.lastIndexOf("/*") > text.lastIndexOf("*/")) return true;
  const marks = text.replace(CLOSED_TEXT, "").replace(/[^()[\]{}"'`“”‘’]+/g, "");
  const open: string[] = [];
  for (const mark of marks) {
    if (["()", "[]", "{}", "``"].includes(`${open.at(-1)}${mark}`)) open.pop();
    else open.push(mark);
  }
  return open.length > 0;
}
