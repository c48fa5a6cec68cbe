import { MAX_NESTING } from "../../base/json-text.js";
import { defineMessages } from "../../report/message.js";

const CORRECT = "Correct the reference.";
const COPY = "Keep a copy beside this file and refer to it by a relative path.";

const REFERENCE_PROBLEMS = {
  noSchema: { predicate: "leads to no schema", hint: CORRECT },
  fileNotFound: { predicate: "names a file that was not found", hint: CORRECT },
  fileNotGiven: { predicate: "is in a file that was not given", hint: COPY },
  remote: { predicate: "is remote, and is never fetched", hint: COPY },
};

export type ReferenceProblem = keyof typeof REFERENCE_PROBLEMS;

export function describeReference(reference: string, problem: ReferenceProblem): string {
  return `\`${reference}\` ${REFERENCE_PROBLEMS[problem].predicate}`;
}

/** What is wrong with a file as a schema. `lint`, `diff` and the input errors all say it so. */
export const faultMessages = defineMessages({
  notSchema: ({ found }: { found: string }) => `A schema is an object or a boolean, not ${found}.`,
  wrongValue: (keyword: string, { expected, found }: { expected: string; found: string }) =>
    `\`${keyword}\` must be ${expected}, not ${found}.`,
  idFragment: () => ({ message: "In 2020-12 an `$id` has no fragment.", hint: "Use `$anchor`." }),
  repeatedId: () => "Another schema has the same `$id`.",
  repeatedAnchor: (name: string) => `Another schema has the anchor \`${name}\`.`,
  unknownDialect: (uri: string) =>
    `The dialect \`${uri}\` is not supported. Use JSON Schema 2020-12 or draft-07.`,
  mixedDialects: (inner: string, outer: string) =>
    `\`$schema\` names ${inner} inside a ${outer} schema. Remove it, or add an \`$id\`.`,
  misplacedDialect: () => ({
    message: "`$schema` belongs only at the root of a file or beside an `$id`.",
    hint: "Remove it here.",
  }),
  reference: (reference: string, { problem }: { problem: ReferenceProblem }) => ({
    message: `${describeReference(reference, problem)}.`,
    hint: REFERENCE_PROBLEMS[problem].hint,
  }),
  localReference: (reference: string, { meant }: { meant: string }) => ({
    message: `\`${reference}\` resolves only inside its own definition, and was read that way. Validators start from the root, and refuse it.`,
    hint: `Write \`${meant}\`.`,
  }),
  cycle: () =>
    "This schema refers to itself without descending into the value, so validation never ends.",
  longChain: () => `References chain deeper than the limit of ${MAX_NESTING} from here.`,
  foreignPattern: () => "The pattern is not in JavaScript's syntax, which JSON Schema uses.",
  invalidPattern: ({ cause }: { cause: string }) =>
    `The pattern is not a regular expression: ${cause}.`,
  unclosed: (code: string) => `\`${code}\` is never closed, so nothing after it was read.`,
  untranslated: (code: string) => `\`${code}\` has no JSON Schema, so only its text is compared.`,
  missingModule: (path: string) =>
    `\`${path}\` was not found, so its types are compared by name alone.`,
});
