import { expect, test } from "vitest";
import { createUnpublished, readText } from "../../../support/created.js";
import { putFiles } from "../../../support/run.js";
import { CHECKS, must } from "./support.js";

const METHOD = "com.example/rate-hints/watch";

const shared = (field, span) => `methods:
  ${METHOD}: { mcpName: ${field} }
meta: { com.example/rate-hints: { ${span}: a } }
setups:
  watching:
    - { send: ${METHOD}, params: { ${field}: a }, keepOpen: watch }
`;
const row = (count) => `  - id: own
    level: must
    text: It MUST.
    setup: watching
    steps: [{ on: watch, expect: { result: { ${count}: 1 } } }]
`;

test("a field is renamed in setups, streams, the file's meta and mcpName", async () => {
  const root = await createUnpublished("--template=blank");
  await must(root, "add method watch --field topic:string --field result.seen:integer");
  await must(root, "add meta trace --on tools/call --in request --field span:string");
  const text = readText(root, CHECKS).replace(/^methods:\n(?: .*\n)*/m, "");
  const withShared = text.replace(/^requirements:/m, `${shared("topic", "span")}$&`);
  putFiles(root, { [CHECKS]: withShared + row("seen") });

  await must(root, "rename field topic subject --to watch");
  await must(root, "rename field result.seen count --to watch");
  await must(root, "rename field span spanId --to trace");
  expect(readText(root, CHECKS)).toContain(shared("subject", "spanId"));
  expect(readText(root, CHECKS)).toContain(row("count").split("\n").at(-2));
}, 120_000);
