import { describe, expect, it } from "vitest";
import { createUnpublished, listFiles, readText } from "../../support/created.js";
import { format2Project } from "../../support/stored.js";
import { CHECKS, editFile, ID, passes, SCHEMA, SPEC } from "./support.js";

const run = (root, line) => passes(root, ...line.split(" "));
const OWN_FILES = /^(?:specification\/draft|src(?!\/generated)|examples|test)\/.*\./;

/** Each with what no file may have once it is gone. */
const FEATURES = [
  [
    "setting warnBelow",
    /`warnBelow` setting|ettings\.warnBelow|= call\.clientSettings|: \{ warnBelow/,
  ],
  ["setting limit", /(?:settings|\$server)\.limit|limit"?: 10|\{ limit \}/],
  ["setting windowMs", /(?:settings|\$server)\.windowMs|`windowMs`|windowMs"?: \d/],
  ["method status", /extension\.status|\/status|"status"/],
  ["notification low", /onLow|\/low|"low"/],
  ["meta ToolResultMeta", /Tool Results|return \{ remaining \}|metaOf\(first|_meta: \{ com/],
];

async function expectRemoved(root, what, trace) {
  expect(await run(root, `remove ${what}`)).not.toContain("still speak");
  for (const path of listFiles(root).filter((each) => OWN_FILES.test(each))) {
    expect(readText(root, path), `${what} in ${path}`).not.toMatch(trace);
  }
  await run(root, "lint");
  await run(root, "generate --check");
}

describe("the worked example", { timeout: 240_000 }, () => {
  it.each([
    ["first", FEATURES],
    ["last", FEATURES.toReversed()],
  ])("loses each feature without --force, its settings %s", async (_order, features) => {
    const root = await createUnpublished();
    await run(root, "add setting region --required");
    await run(root, "add field result.note --to status");
    for (const [what, trace] of features) await expectRemoved(root, what, trace);
  });

  it("counts calls by a tool's result once `status` is gone", async () => {
    const root = await createUnpublished();
    await run(root, "remove method status");
    expect(await run(root, "lint")).not.toContain("requirement-untraced");
    const checks = readText(root, CHECKS);
    expect(checks).toMatch(/call: refused\n.*\n +- call: harmless\n +expect:/);
    expect(checks).not.toContain("ours alone");
    await expectRemoved(root, "meta ToolResultMeta", /error-is-free/);
  });

  it("keeps and names what the author has changed in it", async () => {
    const root = await createUnpublished();
    editFile(root, SPEC, "the state of its budget. ", "$&It is cheap. ");
    editFile(root, CHECKS, /id: error-is-free\n.*?tries: 3/s, "$& # my note");
    editFile(root, "examples/demo.ts", /.*" {2}Status:".*\n/, "$&  console.log(resetsInMs);\n");
    const output = await run(root, "remove method status");
    expect(output).toMatch(/\.md:\d+ {2}its section/);
    expect(output).toContain("steps of the row error-is-free");
    expect(output).not.toContain("steps of the row take-one-call");
    expect(output).toMatch(/demo\.ts:\d+ {2}code that needs it/);
    expect(readText(root, SPEC)).toContain("It is cheap.");
    expect(readText(root, "examples/demo.ts")).toContain("await extension.status(");

    expect(await run(root, "remove method status --force")).not.toContain("still speak");
    expect(readText(root, "examples/demo.ts")).not.toContain("resetsInMs");
    await run(root, "lint");
  });

  it("puts no default of its own in place of the author's", async () => {
    const root = await createUnpublished();
    editFile(root, "src/server.ts", "limit: 100", "limit: 5");
    expect(await run(root, "remove setting limit")).toMatch(/server\.ts:\d+ {2}uses it/);
    expect(readText(root, "src/server.ts")).toMatch(/limit: 5,.*\n.*settings\.limit/);
  });
});

describe("in a project of 0.2.0", { timeout: 240_000 }, () => {
  async function upgraded() {
    const root = format2Project("basic");
    // Its author has changed this code in the schema alone.
    editFile(root, SCHEMA, "4291", "4290");
    await run(root, "upgrade --no-install");
    return root;
  }

  it("what that version wrote is the tool's", async () => {
    const root = await upgraded();
    for (const [what, trace] of [
      ["method reset", /\breset\b/],
      ["setting region", /region/],
      ["meta trace", /TraceRequestMeta|\btrace\b/],
      ["error exhausted", /exhausted/i],
      ...FEATURES.filter(([name]) => /limit|status/.test(name)),
    ]) {
      await expectRemoved(root, what, trace);
    }
  });

  it("it stays the tool's under a new name", async () => {
    const root = await upgraded();
    await run(root, "rename error exhausted spent");
    await run(root, "rename method reset refill");
    await expectRemoved(root, "error spent", /SpentError|"spent"/);
    await expectRemoved(root, "method refill", /\/refill|"refill"/);
  });

  it("a sentence and a test that the author has changed stay", async () => {
    const root = await upgraded();
    editFile(root, "test/reset-method.test.ts", /$/, "// Mine.\n");
    editFile(root, SPEC, `send \`${ID}/reset\` while`, `send \`${ID}/reset\` twice while`);
    const output = await run(root, "remove method reset");
    expect(output).toContain("its section");
    expect(output).toContain("test/reset-method.test.ts:1  its file");
  });

  it("a stub and a test with written-out values follow a new required field", async () => {
    const root = await upgraded();
    await run(root, "add field result.left --to reset --type integer --required");
    expect(readText(root, "src/server.ts")).toContain("=> EXAMPLES.methods.reset.result");
    expect(readText(root, "test/reset-method.test.ts")).toContain("EXAMPLES.methods.reset");
  });
});
