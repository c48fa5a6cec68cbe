import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { parse } from "yaml";
import { datesOf, NEWEST_REVISION, SUPPORTED_REVISIONS } from "../../src/mcp/revisions/index.js";
import { ID, serveHttp } from "../command/verify/rate-hints-server.mjs";
import { CHECKS, parseReport, SCHEMA } from "../command/verify/support.js";
import { readText } from "../support/created.js";
import { mustRun, putFiles, repositoryRoot, run, spawnCli, tempFolder } from "../support/run.js";

/** Follows CONTRIBUTING.md's recipe in a copy of the source, with a revision that is made up. */

const NEXT = "2027-03-30";
const PRESENT = NEWEST_REVISION.date;
const SPEC = "specification/draft/rate-hints.md";

const DATA = `import { revision as previous } from "./${PRESENT}.js";
import { revise } from "./revision.js";

export const revision = revise(previous, {
  date: "${NEXT}",
  adds: {
    methods: { "prompts/search": { sender: "client" } },
    errors: [{ code: -32023, name: "Quota spent", named: /quota ?spent/i, fits: /quota/i }],
  },
  withdraws: {
    methods: { "prompts/list": "prompts/search" },
    errors: { [-32020]: "\`-32600\`" },
  },
});
`;

let copy = "";
let project = "";
const rebuilt = (args, options) =>
  run(process.execPath, [join(copy, "bin/mcp-extension.js"), ...args], options);

beforeAll(async () => {
  copy = tempFolder();
  for (const path of [
    "bin",
    "scripts",
    "src",
    "templates",
    "LICENSE",
    "package.json",
    "tsconfig.json",
    "tsconfig.build.json",
  ]) {
    cpSync(join(repositoryRoot, path), join(copy, path), { recursive: true });
  }
  symlinkSync(join(repositoryRoot, "node_modules"), join(copy, "node_modules"), "junction");
  const index = "src/mcp/revisions/index.ts";
  putFiles(copy, {
    [`src/mcp/revisions/${NEXT}.ts`]: DATA,
    [index]: readText(copy, index).replace(`./${PRESENT}.js`, `./${NEXT}.js`),
  });
  await mustRun("npm", ["run", "build"], { cwd: copy });

  project = tempFolder();
  const answers = ["--vendor=com.example", "--name=rate-hints", "--no-install", "--no-git"];
  const { code, stderr } = await rebuilt(["create", project, "--template=basic", ...answers]);
  expect(code, stderr).toBe(0);
});

/** What the rules about revisions say of a spec that claims `revision` and has this sentence. */
async function lint(tool, revision, sentence) {
  const cwd = tempFolder({
    "spec.md": `# Tags\n\n- **Protocol revisions**: ${revision}\n\n${sentence}\n`,
  });
  const { stdout } = await tool(["lint", "spec.md", "--format=json"], { cwd });
  return JSON.parse(stdout)
    .findings.filter(({ rule }) =>
      /^(?:revision-unknown|name-unavailable|error-code-|method-)/.test(rule),
    )
    .map(({ rule, message, hint }) => `${rule}: ${message} ${hint}`);
}

it.each([
  [NEXT, "A client MAY call `prompts/search`.", undefined],
  [PRESENT, "A client MAY call `prompts/search`.", `came with revision ${NEXT}`],
  [
    NEXT,
    "A client MAY call `prompts/list`.",
    `${NEXT} has no \`prompts/list\`. Use \`prompts/search\``,
  ],
  [PRESENT, "A client MAY call `prompts/list`.", undefined],
  [NEXT, "A server MUST return `-32023` (Quota spent).", undefined],
  [NEXT, "A server MUST return `-32020` for a wrong header.", `revision ${NEXT} forbids`],
  [PRESENT, "A server MUST return `-32020` for a wrong header.", undefined],
])("lint, for %s: %s", async (revision, sentence, expected) => {
  const findings = await lint(rebuilt, revision, sentence);
  expect(findings).toEqual(expected ? [expect.stringContaining(expected)] : []);
});

it("is unknown to the tool without that file", async () => {
  expect(await lint(spawnCli, NEXT, "A client MAY call `prompts/list`.")).toEqual([
    expect.stringMatching(/^revision-unknown/),
  ]);
});

/** Against a server of that revision, whose own method fails with `code` if one is given. */
async function verify(revision, code, ...more) {
  const intercept = (_request, response, { id, method }) =>
    code &&
    method === `${ID}/status` &&
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ jsonrpc: "2.0", id, error: { code, message: "No." } }));
  const server = await serveHttp({ revision, intercept });
  try {
    const flags = ["--url", server.url, "--protocol", revision, "--format=json", ...more];
    return parseReport(await rebuilt(["verify", ...flags], { cwd: project }));
  } finally {
    server.close();
  }
}

it("verify speaks it, with the rows that a new project has for it", async () => {
  const report = await verify(NEXT);
  expect(report.findings).toEqual([]);
  expect(report.resultsOf("no-carry-over")).toMatchObject([{ revision: NEXT, verdict: "passed" }]);
});

it.each([
  [NEXT, -32023, false],
  [PRESENT, -32023, true],
  [NEXT, -32020, true],
  [PRESENT, -32020, false],
])("verify, in %s, takes %i for a fault: %s", async (revision, code, isFault) => {
  const report = await verify(revision, code, "--schema", SCHEMA, "--id", ID);
  expect(report.resultsOf("valid-errors")).toMatchObject([
    isFault
      ? { verdict: "failed", reason: expect.stringContaining(`${revision} does not allow`) }
      : { verdict: "passed" },
  ]);
});

it("create claims it, shows it and traces it, and lint has nothing against that", async () => {
  const dates = [NEXT, ...datesOf(SUPPORTED_REVISIONS)];
  const spec = readText(project, SPEC);
  expect(spec).toContain(
    `- **Protocol versions**: ${dates.map((date) => `\`${date}\``).join(", ")}\n`,
  );
  expect(spec).toContain(`"io.modelcontextprotocol/protocolVersion": "${NEXT}"`);
  expect(spec).not.toContain(`"${PRESENT}"`);
  expect(parse(readText(project, CHECKS)).protocols).toEqual(dates);
  expect(readText(project, "src/generated/types.ts")).toContain(`PROTOCOL_REVISIONS = ["${NEXT}"`);

  const { stdout } = await rebuilt(["lint", "--format=json"], { cwd: project });
  const { findings } = JSON.parse(stdout);
  expect(findings.filter(({ rule }) => rule !== "placeholder")).toEqual([]);
});
