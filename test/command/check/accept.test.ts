import { describe, expect, it } from "vitest";
import { checkRules } from "../../../src/compare/rules.js";
import { cli, putFiles } from "../../support/run.js";
import { ENTER, runInTerminal } from "../../support/terminal.js";
import {
  BROKEN,
  check,
  draft,
  ID,
  read,
  repository,
  SCHEMA,
  SPEC,
  schemaOf,
  specOf,
} from "./project.js";

const MANIFEST = "mcp-extension.json";
const accept = (root, ...flags) =>
  check(root, ["--accept", "--reason", 'No "client" yet.', ...flags]);

async function brokenProject(options = BROKEN) {
  const root = await repository();
  putFiles(root, draft(options));
  return root;
}

it("records each error by rule, place and text, and shows it as info from then on", async () => {
  const root = await brokenProject({ ...BROKEN, keyword: "SHOULD" });
  expect(await accept(root)).toMatchObject({
    code: 0,
    note: expect.stringContaining("Recorded 2"),
  });
  const reason = 'No "client" yet.';
  expect(JSON.parse(read(root, MANIFEST)).accepted).toEqual([
    {
      rule: "required-added",
      place: expect.stringContaining(`${SCHEMA}#/$defs/ClientSettings`),
      old: expect.not.objectContaining({ "#/$defs/ClientSettings/required/region": true }),
      new: expect.objectContaining({ "#/$defs/ClientSettings/required/region": true }),
      reason,
    },
    {
      rule: "requirement-changed",
      place: `${SPEC}#Messages`,
      old: { "#Messages": expect.stringContaining("A server MUST answer") },
      new: { "#Messages": expect.stringContaining("A server SHOULD answer") },
      reason,
    },
  ]);

  putFiles(root, {
    [SCHEMA]: `\n\n${read(root, SCHEMA)}`,
    [SPEC]: `${read(root, SPEC)}\n<!-- More. -->\n`,
  });
  const { code, findings } = await check(root);
  const accepted = { severity: "info", message: expect.stringContaining('No "client" yet.') };
  expect([code, findings]).toMatchObject([0, [accepted, accepted]]);
});

describe("a newly required setting", () => {
  const requiring = async (sentence, required = ["region"]) => {
    const root = await repository();
    putFiles(root, { [SCHEMA]: schemaOf({ required }), [SPEC]: `${specOf()}\n${sentence}\n` });
    return root;
  };
  const DECLARES = "A client MUST declare `region`.";

  it.each([
    DECLARES,
    "Clients MUST name their `region`.",
    "The `region` setting is REQUIRED.",
    'In `ClientSettings`, a client MUST set `region` to a `string` such as `"eu"`.',
  ])("is one error, accepted by one id, with: %s", async (sentence) => {
    const root = await requiring(sentence);
    const { findings } = await check(root);
    expect(findings).toMatchObject([
      {
        rule: "required-added",
        quotes: { new: sentence },
        also: [{ file: SPEC, section: "Messages" }],
      },
    ]);
    const accepted = await check(root, ["--accept", findings[0].id, "--reason", "Early."]);
    expect(accepted).toMatchObject({ code: 0, rules: ["info required-added"] });
  });

  it("covers no other words once it is accepted", async () => {
    const root = await requiring(DECLARES);
    await accept(root);
    putFiles(root, { [SPEC]: `${specOf()}\nA client MUST declare \`region\` in capitals.\n` });
    expect((await check(root)).rules).toContain("error requirement-added");
  });

  it("is one error whatever its key", async () => {
    const root = await requiring("A client MUST declare `a.b`.", ["a.b"]);
    expect((await check(root)).rules).toEqual(["error required-added"]);
  });

  it("keeps a stored entry for the MUST from being stale", async () => {
    const root = await requiring(DECLARES, []);
    await accept(root);
    putFiles(root, { [SCHEMA]: schemaOf(BROKEN) });
    expect((await check(root)).rules).toEqual(["error required-added"]);
    expect((await accept(root)).rules).toEqual(["info required-added"]);
    expect(JSON.parse(read(root, MANIFEST)).accepted).toHaveLength(2);
  });

  it.each([
    "A server MUST declare `region`.",
    "A client MUST declare `zone`.",
    "A client MUST declare `region` and `zone`.",
  ])("does not stand for: %s", async (sentence) => {
    const { rules } = await check(await requiring(sentence));
    expect(rules).toEqual(["error required-added", "error requirement-added"]);
  });
});

it("is offered beside `bump` while there are errors", async () => {
  const cwd = await brokenProject();
  expect((await cli(["check"], { cwd })).stdout).toMatch(
    /bump.*--accept`.*--accept [0-9a-f]{7} --reason.*--accept --reason/s,
  );
  await accept(cwd);
  expect((await cli(["check"], { cwd })).stdout).not.toContain("--accept");
});

it("covers no later change at the same place", async () => {
  const root = await brokenProject({ ...BROKEN, keyword: "SHOULD" });
  await accept(root);
  putFiles(root, {
    [SCHEMA]: schemaOf({ required: ["region", "zone"] }),
    [SPEC]: specOf({ keyword: "MAY" }),
  });
  expect((await check(root)).rules.sort()).toEqual([
    "error required-added",
    "error requirement-changed",
    "info required-added",
    "warning acceptance-stale",
  ]);
});

it("reports an entry that covers nothing, at its line", async () => {
  const { bad, good } = checkRules.find(({ id }) => id === "acceptance-stale").example;
  const root = await repository({ ...draft(), [MANIFEST]: bad });
  expect(await check(root)).toMatchObject({
    code: 0,
    findings: [{ rule: "acceptance-stale", file: MANIFEST, line: 9, column: 5 }],
  });
  putFiles(root, { [MANIFEST]: good });
  expect((await check(root)).findings).toEqual([]);
});

it("clears a digest that covers nothing, but not while it may stand for an open error", async () => {
  const root = await brokenProject();
  const entry = {
    rule: "required-added",
    place: SCHEMA,
    change: "0123456789abcdef",
    reason: "Old.",
  };
  putFiles(root, {
    [MANIFEST]: JSON.stringify({ ...JSON.parse(read(root, MANIFEST)), accepted: [entry] }),
  });
  expect((await accept(root)).rules).toEqual(["info required-added", "warning acceptance-stale"]);
  expect((await accept(root)).rules).toEqual(["info required-added"]);
});

it.each(["", ',\r\n\t"accepted": []'])(
  "keeps the manifest's other bytes (ending in %j)",
  async (end) => {
    const root = await brokenProject();
    const start = `\uFEFF{\r\n\t"formatVersion":3.0, "identifier": "${ID}",\r\n\t"answers": {"vendor": "com.example", "name": "t\\u0061gs"}`;
    putFiles(root, { [MANIFEST]: `${start}${end}\r\n}` });
    await accept(root);
    const first = read(root, MANIFEST);
    expect(first.startsWith(`${start},\r\n\t"accepted": [\r\n\t\t{\r\n\t\t\t"rule"`)).toBe(true);

    putFiles(root, { [SPEC]: specOf({ keyword: "MAY" }) });
    await accept(root);
    const closing = "\r\n\t]\r\n}";
    expect(read(root, MANIFEST).startsWith(first.slice(0, -closing.length))).toBe(true);
    expect(await check(root)).toMatchObject({
      code: 0,
      rules: ["info required-added", "info requirement-changed"],
    });
  },
);

it("writes nothing in a dry run, without a reason, or without an error", async () => {
  const root = await brokenProject();
  expect(await accept(root, "--dry-run")).toMatchObject({
    note: expect.stringContaining("Would record 1"),
  });
  for (const flags of [["--accept"], ["--accept", "--reason", " "], ["--reason", "Why"]]) {
    expect(await check(root, flags)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--reason"),
    });
  }
  putFiles(root, { [SCHEMA]: schemaOf() });
  expect(await accept(root)).toMatchObject({
    code: 0,
    note: expect.stringContaining("There is no error to accept."),
  });
  expect(read(root, MANIFEST)).toBe(draft()[MANIFEST]);
});

const THREE_BREAKS = { required: ["region", "zone"], keyword: "SHOULD" };
const reasonsIn = (root) => JSON.parse(read(root, MANIFEST)).accepted.map(({ reason }) => reason);

it("records only the errors that are named, and nothing if an id names none", async () => {
  const root = await brokenProject(THREE_BREAKS);
  const [first, second, third] = (await check(root)).findings.map(({ id }) => id);
  const acceptOnly = (...ids) => check(root, ["--accept", ...ids, "--reason", "Why"]);
  for (const ids of [`${first},nothing`, first.slice(0, 1), "", `${first},`]) {
    expect(await acceptOnly(ids)).toMatchObject({ code: 2, stdout: "" });
  }
  expect(read(root, MANIFEST)).toBe(draft()[MANIFEST]);

  const { code, findings } = await acceptOnly(`${first},${third.slice(0, 5)}`, first);
  expect([code, findings.map(({ id }) => id)]).toEqual([1, [undefined, second, undefined]]);
  expect(reasonsIn(root)).toHaveLength(2);
  expect(await acceptOnly(second)).toMatchObject({ code: 0 });
});

describe("in a terminal", () => {
  const review = (root) => runInTerminal(root, ["check", "--accept"], { NO_COLOR: "1" });

  it("asks about each error, offers the last reason, and holds no lock meanwhile", async () => {
    const root = await brokenProject(THREE_BREAKS);
    const [, second] = (await check(root)).findings;
    const { answer, screen, exitCode } = review(root);
    await answer("(1 of 3)", "y");
    await answer("Why is it", ENTER);
    await answer("Give a reason", `No client yet.${ENTER}`);
    await answer("(2 of 3)", "n");
    await check(root, ["--accept", second.id, "--reason", "Meanwhile."]);
    await answer("(3 of 3)", "y");
    expect(screen()).toContain("A server [-MUST-]{+SHOULD+} answer");
    await answer("No client yet.", ENTER);
    expect(await exitCode).toBe(0);
    expect(reasonsIn(root)).toEqual(["Meanwhile.", "No client yet.", "No client yet."]);
  });

  it("writes nothing after Ctrl-C", async () => {
    const root = await brokenProject(THREE_BREAKS);
    const { answer, exitCode } = review(root);
    await answer("(1 of 3)", "y");
    await answer("Why is it", `Fine.${ENTER}`);
    await answer("(2 of 3)", "\x03");
    expect(await exitCode).toBe(130);
    expect(read(root, MANIFEST)).toBe(draft()[MANIFEST]);
  });
});

it("names the file of the spec that a finding is in", async () => {
  const second = "specification/draft/parts/streams.mdx";
  const root = await repository({
    ...draft(),
    [second]: "## Streams\n\nA server MUST close it.\n",
  });
  putFiles(root, { [second]: "## Streams\n\nA server MUST NOT close it.\n" });
  expect(await check(root)).toMatchObject({ code: 1, findings: [{ file: second, line: 3 }] });
  expect(await accept(root)).toMatchObject({ code: 0 });
  expect(JSON.parse(read(root, MANIFEST)).accepted).toMatchObject([{ place: `${second}#Streams` }]);
});
