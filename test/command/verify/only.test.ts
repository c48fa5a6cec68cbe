import { beforeAll, describe, expect, it } from "vitest";
import { createProject } from "../../support/created.js";
import { cli, run, tempFolder } from "../../support/run.js";
import { runInTerminal } from "../../support/terminal.js";
import { ID, serveHttp } from "./rate-hints-server.mjs";
import { answering, MODERN, parseReport, verifyOverHttp, withRows } from "./support.js";

let root = "";
beforeAll(async () => {
  root = await createProject();
});

const only = (server, ...ids) =>
  verifyOverHttp(root, server, "--protocol", MODERN, ...ids.map((id) => `--only=${id}`));
const repeatIn = ({ stdout }) => /Repeat: (.*)/.exec(stdout)[1];

describe("--only", () => {
  it("leaves out the steps of other rows, and counts those rows as not tested", async () => {
    const sent = [];
    const intercept = (_request, _response, message) => void sent.push(JSON.stringify(message));
    const flags = ["--protocol", MODERN, "--format=json"];
    const { musts } = parseReport(await verifyOverHttp(root, { intercept }, ...flags));
    expect(sent.splice(0).join()).toContain('"warnBelow":1000000000');
    const { code, stdout } = await only({ intercept, fault: "leaks _meta" }, "status-is-free");
    expect(sent.join()).not.toContain('"warnBelow":1000000000');
    const rest = musts.passed + musts.notTested - 1;
    expect([code, stdout.trimEnd().split("\n").at(-1)]).toEqual([
      0,
      `MUSTs: 1 passed, 0 failed, ${rest} not tested (${rest} left out by --only).`,
    ]);
  });

  it("takes a generic check for the rows that name it", async () => {
    const { code, stdout } = await only({ fault: "replaces _meta" }, "keeps-other-meta");
    expect([code, stdout]).toEqual([1, expect.stringContaining("error  keep-other-meta")]);
  });

  it.each(["opt-in", "error-is-free", "declare-in-initialize"])(
    "is inconclusive if %s is not tested",
    async (id) => {
      const { code, stdout } = await only({}, id, "status-is-free");
      expect([code, stdout]).toEqual([2, expect.stringContaining(`could not be tested: ${id}.`)]);
    },
  );

  it.each([
    ["status-is-fre", "Did you mean status-is-free?"],
    ["carryover-no-carry", "Did you mean no-carry-over?"],
    ["client-drops-invalid-low", "is for clients. Add --client."],
    ["refuses-invalid-member", "only where a row names it"],
    ["constructor", "is called that."],
  ])("refuses %s", async (id, message) => {
    const { code, stderr } = await only({}, id);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

describe.skipIf(process.platform === "win32")("the command under a failure", () => {
  const shell = (command, cwd, env) => run("bash", ["-c", command], { cwd, env });

  it("repeats a failure that another row's steps caused, and holds no header", async () => {
    const cwd = withRows(
      root,
      "{ id: other, level: must, text: It MUST., steps: [{ send: tools/list, params: { odd: 1 }, expect: { result: {} } }] }",
    );
    const server = await serveHttp({
      intercept: answering(({ params }) => params.odd && { result: { resultType: 5 } }),
    });
    const flags = ["--checks=c.yaml", "--url", `${server.url}`, "--header=X-Key: s3cr3t-value"];
    const repeat = repeatIn(await cli(["verify", ...flags], { cwd }));
    const again = await shell(repeat, cwd, { HEADER_X_KEY: "s3cr3t-value" }).finally(server.close);
    expect(repeat).toMatch(/--only valid-results .* --header "X-Key: \$HEADER_X_KEY"$/);
    expect([again.code, repeatIn(again)]).toEqual([1, repeat]);
  });

  it("quotes a server's arguments, and has variables for the secret ones", async () => {
    const script = `process.stdin.on("data", (line) => {
      const { id } = JSON.parse(line);
      console.log("it's $HOME");
      console.log(JSON.stringify({ jsonrpc: "2.0", id, result: { supportedVersions: ["${MODERN}"] } }));
    });`;
    const cwd = tempFolder({ "my schema.json": '{"$defs":{"ClientSettings":{"type":"object"}}}' });
    const env = { MY_TOKEN: "from-the-environment" };
    const secrets = ["--api-key", "one", "--token=two", "pg://me:three@db/x", env.MY_TOKEN];
    const flags = ["--schema=my schema.json", `--id=${ID}`, "--protocol", MODERN, "--prestart"];
    const command = [process.execPath, "-e", script, "--", "a 'b'", ...secrets];
    const repeat = repeatIn(await cli(["verify", ...flags, "--", ...command], { cwd, env }));
    expect(repeat).toMatch(/ --api-key "\$SECRET_1" "\$SECRET_2" "\$SECRET_3" "\$MY_TOKEN"$/);
    const again = await shell(repeat, cwd, env);
    expect([again.code, again.stdout]).toEqual([1, expect.stringContaining("it's $HOME")]);
  });
});

it("reports a failure that rows share once, as an error if one is a MUST", async () => {
  const row = (id, level) =>
    `{ id: ${id}, level: ${level}, text: So., generic: silent-to-undeclared }`;
  const cwd = withRows(root, [row("one", "should"), row("two", "must")].join());
  const flags = ["--checks=c.yaml", "--format=json"];
  const report = parseReport(await verifyOverHttp(cwd, { fault: "leaks _meta" }, ...flags));
  expect(report.having("failed")).toEqual(["one", "two"]);
  expect(report.findings).toMatchObject([
    { rule: "two", severity: "error", message: expect.stringContaining("also fails `one`.") },
  ]);
});

it("names the spec's version and the checks in JSON and SARIF", async () => {
  const [json, sarif] = await Promise.all(
    ["json", "sarif"].map(async (format) =>
      JSON.parse((await verifyOverHttp(root, {}, "--protocol", MODERN, "--format", format)).stdout),
    ),
  );
  for (const { basis, requirements } of [json, sarif.runs[0].properties]) {
    expect(basis).toMatchObject({ version: "draft", checks: { name: "rate-hints.checks.yaml" } });
    expect(requirements.find(({ id }) => id === "no-carry-over").checks).toEqual([
      "no-carry-over",
      "steps",
    ]);
  }
});

it("counts every MUST in a run that was cut short", async () => {
  const idsWith = async (intercept) => {
    const flags = ["--protocol", MODERN, "--format=json"];
    return parseReport(await verifyOverHttp(root, { intercept }, ...flags)).requirements.map(
      ({ id }) => id,
    );
  };
  const throttled = (_, response, { method }) =>
    method !== "server/discover" && response.writeHead(429).end();
  expect(await idsWith(throttled)).toEqual(await idsWith());
});

it("passes an extension that is only about authorization, if its checks do", async () => {
  const cwd = withRows(
    root,
    "{ id: challenges, level: must, text: It MUST., transports: [http], steps: [{ send: tools/list, headers: { authorization: null }, expect: { status: 401 } }] }",
    { "s.json": '{"$defs":{"ClientSettings":{"type":"object"}}}' },
  );
  const intercept = ({ headers }, response) =>
    !headers.authorization && response.writeHead(401).end();
  const flags = [
    "--checks=c.yaml",
    "--id=com.example/login",
    "--header=Authorization: Bearer abcdefgh",
  ];
  expect((await verifyOverHttp(cwd, { intercept }, ...flags)).code).toBe(0);
  expect((await verifyOverHttp(cwd, {}, ...flags)).code).toBe(1);
});

it("shows progress in a terminal on one line, which the report replaces", async () => {
  const server = await serveHttp({});
  const { screen, exitCode } = runInTerminal(root, ["verify", "--url", `${server.url}`]);
  expect(await exitCode.finally(server.close)).toBe(0);
  const [first, ...report] = screen().split("\r\n");
  expect(first).toContain(`\rTesting ${MODERN} over HTTP: status-is-free\r`);
  expect(first.split("\r").at(-1)).toMatch(/^com.example\/rate-hints, as implemented/);
  expect(report.join()).not.toContain("Testing 20");
});
