import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { cli, tempFolder } from "../../support/run.js";
import { serveBoard, TOKENS } from "./board-server.mjs";
import { LEGACY, MODERN, parseReport } from "./support.js";

const program = fileURLToPath(new URL("board-server.mjs", import.meta.url));
const checks = parse(readFileSync(new URL("board.checks.yaml", import.meta.url), "utf8"), {
  merge: true,
});
const ADA = `--header=Authorization: Bearer ${TOKENS.ada}`;

/** `row` takes the place of the file's rows. */
async function verify(flags, row, header) {
  const requirements = row
    ? [{ id: "own", level: "must", text: "x", ...row }]
    : checks.requirements;
  const cwd = tempFolder({
    "c.yaml": JSON.stringify({ ...checks, ...header, requirements }),
    "schema.json": '{ "$defs": { "ServerSettings": { "type": "object" } } }',
  });
  const run = await cli(["verify", "--checks=c.yaml", "--format=json", ...flags], { cwd });
  return { ...parseReport(run), stdout: run.stdout };
}

async function overHttp(options) {
  const server = await serveBoard(options);
  onTestFinished(server.close);
  return [`--url=${server.url}`, ADA];
}

function expectAll(report, verdict) {
  const others = report.requirements.flatMap(({ id, isBuiltIn, results }) =>
    results
      .filter((result) => (isBuiltIn ? result.verdict === "failed" : result.verdict !== verdict))
      .map(({ revision, reason }) => [id, revision, reason]),
  );
  const reason = expect.stringContaining("It needs a second caller");
  expect(others).toEqual([MODERN, LEGACY].map((revision) => ["private", revision, reason]));
  expect(report.resultsOf("asks")).toHaveLength(2);
  for (const { reason = "" } of report.requirements.flatMap(({ results }) => results)) {
    expect(reason).not.toMatch(/\$[a-z]/);
  }
}

it.each([
  ["correct", "passed"],
  ["faulty", "failed"],
])(
  "judges a %s server by each kind of step, on both transports",
  async (kind, verdict) => {
    expectAll(await verify(["--", process.execPath, program, kind]), verdict);
    expectAll(await verify(await overHttp({ isFaulty: kind === "faulty" })), verdict);
  },
  90_000,
);

const SILENCE = { on: "s", notNotified: { method: "notifications/message" } };

it.each([
  ["there is no stream", LEGACY, [{ listen: "s" }, SILENCE], "kept no stream open"],
  [
    "the server declines",
    MODERN,
    [{ listen: "s", params: { notifications: { resourcesListChanged: true } } }, SILENCE],
    "did not agree to `resourcesListChanged`",
  ],
  ["the request is refused", MODERN, [{ send: "a/b", keepOpen: "s" }, SILENCE], "error `-32601`"],
  [
    "the session is over",
    LEGACY,
    [{ call: "running", keepOpen: "s" }, { declare: false }, SILENCE],
    "the connection had ended",
  ],
  [
    "the wait is too long",
    MODERN,
    [{ waitMs: { $sum: [60_000, 1] } }, { call: "ready", expect: { result: {} } }],
    "a wait of 60001 ms",
  ],
])("passes nothing where %s", async (_, revision, steps, reason) => {
  const flags = await overHttp({ hasSessionStream: false });
  const report = await verify([...flags, `--protocol=${revision}`], { steps });
  expect(report.resultsOf("own")).toMatchObject([
    { verdict: "not-testable", reason: expect.stringContaining(reason) },
  ]);
});

it("fails a request that is answered, where it must not be", async () => {
  const steps = [
    { call: "running", keepOpen: "s" },
    { on: "s", unanswered: true, withinMs: 5000 },
  ];
  const report = await verify([...(await overHttp()), `--protocol=${MODERN}`], { steps });
  expect(report.resultsOf("own")[0].reason).toBe(
    "On the stream of `tools/call`, the server gave a result, but must not answer.",
  );
});

it.each([
  ["keeps callers apart", false, TOKENS.bob, 0, "passed"],
  ["mixes callers up", true, TOKENS.bob, 1, "failed"],
  ["does not know the caller", false, "an-expired-token", 2, "not-testable"],
])("acts as a second caller on a server that %s", async (_, isFaulty, token, code, verdict) => {
  const flags = [
    ...(await overHttp({ isFaulty })),
    `--caller=other=Authorization: Bearer ${token}`,
  ];
  const row = checks.requirements.find(({ id }) => id === "private");
  const report = await verify(flags, row);
  expect(report.resultsOf("private").map((each) => each.verdict)).toEqual([verdict, verdict]);
  expect(report.having("failed")).not.toContain("answers-requests");
  expect(report.code).toBe(code);
  expect(report.stdout).not.toContain(token);
  if (!isFaulty) return;
  expect(report.stdout).toContain("for [hidden]");
  const [{ reason, exchange }] = report.resultsOf("private");
  expect(reason).toContain("For `tools/call` from the caller `other`,");
  const notes = exchange.filter(({ direction }) => direction === "sent").map(({ note }) => note);
  expect(notes).toEqual([undefined, "as the caller other"]);
  expect(report.stdout).toContain("other=Authorization: $HEADER_OTHER_AUTHORIZATION");
});

it.each([
  [`other=Authorization: Bearer ${TOKENS.ada}`, "has the credentials of --header"],
  [`again=Authorization: Bearer ${TOKENS.bob}`, "one of these roles: other."],
  [`Authorization: Bearer ${TOKENS.bob}`, "a role and a header"],
])("refuses --caller %s", async (caller, message) => {
  await expect(verify([...(await overHttp()), `--caller=${caller}`])).rejects.toThrow(message);
});

it("does not fail a row for its setup", async () => {
  const setups = { wrong: [{ call: "running", expect: { result: { content: [] } } }] };
  const row = {
    setup: "wrong",
    steps: [{ ifPossible: "Later", steps: [{ call: "ready", expect: { result: {} } }] }],
  };
  const report = await verify([...(await overHttp()), `--protocol=${MODERN}`], row, { setups });
  expect(report.resultsOf("own")).toMatchObject([
    { verdict: "not-testable", reason: expect.stringContaining("a list of 0") },
  ]);
});

it("tells two subscriptions apart on stdio", async () => {
  const changed = { method: "notifications/tools/list_changed" };
  const steps = [
    { listen: "tools", params: { notifications: { toolsListChanged: true } } },
    { listen: "prompts", params: { notifications: { promptsListChanged: true } } },
    { call: "rearrange" },
    { on: "tools", notified: changed },
    { on: "prompts", notNotified: changed },
  ];
  const report = await verify([`--protocol=${MODERN}`, "--", process.execPath, program], { steps });
  expect(report.resultsOf("own")).toMatchObject([{ verdict: "passed" }]);
});
