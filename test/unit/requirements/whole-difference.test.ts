import { hash } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { compareSpecs } from "../../../src/compare/requirements/diff.js";
import { SpecFile } from "../../../src/extension/spec.js";

const cases = Number(process.env.PROPERTY_CASES ?? 600);
/** Each spec is read once for this many edits. */
const EDITS_PER_SPEC = 4;

/** What can fill each kind of gap. No two of a kind are the same word to the comparison. */
const FILLERS = {
  w: ["shelf", "label", "owner", "quickly", "window", "migration", "history", "example", "client"],
  n: ["tagId", "pageSize", "tags/add", "tags/move", "open"],
  v: ["0", "7", "30", "250", "1.5"],
  k: ["MUST", "MUST NOT", "SHOULD", "SHOULD NOT", "MAY"],
};
const GAP = /%([wnvk])/g;

const OPENINGS = [
  "# %w",
  "# SEP-12: %w\n\n- **Status**: %w\n- **Created**: %v",
  "---\ntitle: %w\ndescription: %w %v\n---",
  "# Tags\n\n**Status:** %w\n**Lifetime:** %v days",
  "# Tags\n\n| Label | %w |\n| - | - |\n| Author | %w |\n| Limit | %v |",
];
const HEADINGS = [
  "## %w",
  "### 2. The %w of a %w",
  "### `%n`",
  "**%w %w**",
  "## Rules",
  "## Rationale",
  "## Abstract",
  "## Examples",
  "## %w (non-normative)",
  "### A server %k %w",
];
const BLOCKS = [
  "A %w %k keep `%n` for %v days.",
  "The %w is a %w. It lasts %v seconds.",
  "If a %w fails, the client %k stop and %k %w, while the %w %k wait.",
  "**%w:** A server %k %w.",
  "The %w:\n\n- %k %w\n- %k send `%n`",
  "A %w %k:\n\n1. %w first\n2. %w then\n   - %w %v",
  "### Server %w\n\n- %k %w",
  "| Field | %w | Required | Description |\n| - | - | - | - |\n| `%n` | %w | Yes | The %w. |",
  "A %w %k use:\n\n| %w | %w |\n| - | - |\n| %w | %v |",
  "| %w | Client | Notes |\n| - | - | - |\n| %w | %k | A %w %k wait. Then %w. |",
  "> **TODO(author):** Say which %w lasts %v days.",
  'The key words "MUST", "SHOULD" and "%k" are %w as in RFC 2119. A %w is %v.',
  'The word "%k" is %w.',
  "See [the %w](https://example.com/%w) and <https://example.org/%v>.",
  'It is sent as:\n\n```json\n{ "method": "tags/add", "params": { "%n": %v, "kind": "%w" } }\n```',
  "A server %k send:\n\n```http\nTag-Name: %w\nTag-Age: %v\n```",
  "```mermaid\nsequenceDiagram\n  Client->>Server: %n\n  Note over Server: %w\n```",
  "```ts\n/** The %w. */\ninterface Tag {\n  %w?: %v; // A %w\n}\n```",
  "```\n%w = %v\n```",
  "![A %w](figures/%w.png)",
  '<Card title="%w" href="/%w">\n  The %w %k wait.\n</Card>',
];

const templates = fc
  .tuple(
    fc.constantFrom(...OPENINGS),
    fc.array(
      fc.tuple(
        fc.constantFrom(...HEADINGS),
        fc.array(fc.constantFrom(...BLOCKS), { maxLength: 3 }),
      ),
      { minLength: 1, maxLength: 4 },
    ),
  )
  .map((parts) => `${parts.flat(3).join("\n\n")}\n`);

const choices = (length) => fc.array(fc.nat(), { minLength: length, maxLength: length });

/** A spec, and others that each have another filler in one of its gaps. */
const edits = fc
  .tuple(templates, fc.nat(), choices(2 * EDITS_PER_SPEC))
  .map(([template, seed, numbers]) => {
    const kinds = [...template.matchAll(GAP)].map(([, kind]) => FILLERS[kind]);
    const chosen = kinds.map((_, gap) => hash("md5", `${seed} ${gap}`, "buffer").readUInt16LE());
    const fill = (edited = -1, step = 0) => {
      let gap = -1;
      return template.replace(GAP, () => {
        const fillers = kinds[++gap];
        const by = gap === edited ? 1 + (step % (fillers.length - 1)) : 0;
        return fillers[(chosen[gap] + by) % fillers.length];
      });
    };
    const steps = numbers.slice(EDITS_PER_SPEC);
    return [fill(), ...steps.map((step, at) => fill(numbers[at] % kinds.length, step))];
  });

it("reports any edit of a word, a name, a value or a keyword", { timeout: 0 }, () => {
  const read = (text) => [new SpecFile({ name: "a.md", text })];
  fc.assert(
    fc.property(edits, ([text, ...others]) => {
      const old = read(text);
      expect(compareSpecs(old, read(text)).findings).toEqual([]);
      expect(others.filter((now) => compareSpecs(old, read(now)).findings.length === 0)).toEqual(
        [],
      );
    }),
    { numRuns: Math.ceil(cases / EDITS_PER_SPEC), seed: 20 },
  );
});
