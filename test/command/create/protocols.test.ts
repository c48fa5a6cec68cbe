import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { createProject, readJson, readText } from "../../support/created.js";
import { cli, tempFolder } from "../../support/run.js";
import { CHECKS, changesNothing, editFile, passes, SEP, SPEC, TYPES } from "../project/support.js";

const [MODERN, LATE, EARLY] = ["2026-07-28", "2025-11-25", "2025-06-18"];
const HEADER = /(?<=\*\*Protocol versions\*\*: ).*/;

/** What would give away a revision. */
const TRACES = {
  [MODERN]: /2026-07-28|server\/discover|resultType|input_required|clientCapabilities|ttlMs/,
  [LATE]: /2025-11-25/,
  [EARLY]: /2025-06-18/,
};
const HANDSHAKE = /\binitialize\b|2025|earlier protocol|LegacySessions/;

const ADDITIONS = [
  "setting region --required",
  "setting quota --side server",
  "method search",
  "notification changed",
  "notification focus --side client",
  "meta trace --on tools/call --in request",
  "meta cost --on tools/list --in result",
  "meta origin --on elicitation/create --in request",
  "meta badge --on Tool",
  "member price --on Tool --required",
  "error busy --code 4001",
  "app",
  "auth",
];

const create = (claimed, ...flags) =>
  createProject(...claimed.map((date) => `--protocol=${date}`), ...flags);

async function refusal(files, ...flags) {
  const cwd = tempFolder(files);
  const args = ["create", "p", "--vendor=com.example", "--name=x", "--no-install", ...flags];
  const { code, stderr } = await cli(args, { cwd });
  expect([code, existsSync(join(cwd, "p"))]).toEqual([2, false]);
  return stderr;
}

test.each([
  [[MODERN], ["tasks"]],
  [[LATE], ["method ask --side server"]],
  [[EARLY], ["meta beat --on ping --in request"]],
  [
    [EARLY, MODERN],
    ["tasks", "method ask --side server", "meta beat --on ping --in request"],
  ],
])(
  "a project for %j has nothing about other revisions, whatever is added",
  async (claimed, more) => {
    const root = await create(claimed, "--template=basic");
    await passes(root, "release");
    for (const addition of [...ADDITIONS, ...more])
      await passes(root, "add", ...addition.split(" "));
    await passes(root, "bump");
    await passes(root, "generate", "--check");
    const { findings } = JSON.parse(await passes(root, "lint", "--format=json"));
    expect(
      findings.filter(({ rule }) => !["placeholder", "member-outside-meta"].includes(rule)),
    ).toEqual([]);

    const traces = Object.entries(TRACES).flatMap(([date, trace]) =>
      claimed.includes(date) ? [] : trace,
    );
    if (claimed.every((date) => date === MODERN)) traces.push(HANDSHAKE);
    for (const path of [SPEC, SEP, CHECKS, "README.md"]) {
      const lines = readText(root, path).split("\n");
      expect(
        lines.filter((line) => traces.some((trace) => trace.test(line))),
        path,
      ).toEqual([]);
    }
    expect(parse(readText(root, CHECKS)).protocols).toEqual(claimed.toSorted().reverse());
    expect(JSON.stringify(readJson(root, "mcp-extension.json"))).not.toMatch(/202[56]-\d\d-\d\d/);
  },
);

test("generate follows a header that the author has edited", async () => {
  const root = await create([MODERN, LATE], "--template=blank");
  const protocolsOf = (row) => {
    const file = parse(readText(root, CHECKS));
    return (row ? file.requirements.find(({ id }) => id === row) : file).protocols;
  };
  editFile(root, SPEC, HEADER, `\`${EARLY}\``);
  await changesNothing(root, 1, "generate", "--check");
  await passes(root, "generate");
  expect(readText(root, TYPES)).toContain(`PROTOCOL_REVISIONS = ["${EARLY}"]`);
  expect(readText(root, SPEC)).toContain("Client->>Server: initialize, capabilities");
  expect(readText(root, "README.md")).toContain(`supportedProtocolVersions: ["${EARLY}"]`);
  expect(protocolsOf()).toEqual([EARLY]);
  expect(protocolsOf("declare-in-initialize")).toEqual([EARLY]);
  expect(protocolsOf("declare-in-discover")).toEqual([MODERN]);
  await passes(root, "generate", "--check");
});

describe("what cannot work is refused", () => {
  test("an unknown revision, with the choices", async () => {
    expect(await refusal({}, "--protocol=2025-03-26")).toMatch(
      /2026-07-28.*2025-11-25.*2025-06-18/s,
    );
  });

  test("tasks without a revision that has them", async () => {
    const reason = `only protocol version ${MODERN} has`;
    expect(await refusal({}, "--template=tasks", `--protocol=${LATE}`)).toContain(reason);
    expect(await changesNothing(await create([LATE]), 2, "add", "tasks")).toContain(reason);
  });

  test.each(["meta beat --on ping --in request", "method ask --side server"])(
    "add %s",
    async (line) => {
      const output = await changesNothing(await create([MODERN]), 2, "add", ...line.split(" "));
      expect(output).toContain("No protocol version that the spec claims");
    },
  );

  test("a second claim beside that of the author's own spec", async () => {
    const output = await refusal({ "own.md": "# Own\n" }, "--from=own.md", `--protocol=${LATE}`);
    expect(output).toContain(`"Protocol versions: ${LATE}"`);
  });
});
