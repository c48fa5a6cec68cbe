import fc from "fast-check";
import { expect, test } from "vitest";
import { readPlan } from "../../../src/commands/verify/plan.js";
import { NEWEST_REVISION } from "../../../src/mcp/revisions/index.js";
import { envelopeOf } from "../../../src/mcp/revisions/revision.js";
import { CorrectScript } from "../../../src/verify/mock/correct.js";
import { readIncoming } from "../../../src/verify/mock/exchange.js";
import { logLinesOf } from "../../../src/verify/mock/log.js";
import { makeSamples } from "../../../src/verify/mock/samples.js";
import { MockServer } from "../../../src/verify/mock/server.js";
import { envelopeProblem } from "../../../src/verify/wire/message.js";
import { ID, PROJECT } from "./support.js";

const odd = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }));
const mostly = (...values) => fc.oneof({ arbitrary: fc.constantFrom(...values), weight: 4 }, odd);
const capabilities = mostly({ region: "eu" }).map((own) => ({ extensions: { [ID]: own } }));
const methods = [...NEWEST_REVISION.methods.keys(), "initialize", `${ID}/search`, "constructor"];
const request = fc.record({
  jsonrpc: mostly("2.0"),
  id: mostly(1, "a"),
  method: fc.oneof(mostly("tools/call"), mostly(...methods)),
  params: fc.record(
    {
      name: mostly("greet", "notify-changed", "notify-origin", "fail-busy"),
      arguments: mostly({}, { name: 1 }),
      uri: mostly("file:///a"),
      budget: mostly(1),
      protocolVersion: mostly("2025-11-25"),
      clientInfo: mostly({ name: "a", version: "1" }),
      capabilities,
      _meta: fc.oneof(
        capabilities.map((own) => envelopeOf(NEWEST_REVISION, own)),
        odd,
      ),
    },
    { requiredKeys: ["name"] },
  ),
});

test("each request gets one well-formed response, whatever it holds", () => {
  const plan = readPlan({ cwd: PROJECT }, "client");
  const samples = makeSamples(plan);
  const script = new CorrectScript(plan, samples, "stdio");
  const server = new MockServer(plan, samples, plan.revisions, script);
  const answers = fc.property(request, (message) => {
    const exchange = server.answer(readIncoming(Buffer.from(JSON.stringify(message))));
    expect(exchange.sent.filter(({ method }) => !method)).toHaveLength(1);
    expect(exchange.sent.map(envelopeProblem).filter(Boolean)).toEqual([]);
    expect(logLinesOf(exchange).length).toBeGreaterThan(1);
  });
  fc.assert(answers, { seed: 1, numRuns: 2000 });
});
