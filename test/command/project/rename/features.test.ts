import { beforeAll, describe, expect, test } from "vitest";
import { createProject, createUnpublished, readJson, readText } from "../../../support/created.js";
import { cli, commitAll, git, putFiles, tempFolder } from "../../../support/run.js";
import { oldProject } from "../../../support/stored.js";
import {
  CHECKS,
  contentsOf,
  edit,
  expectCompiles,
  expectGreen,
  must,
  SCHEMA,
  SPEC,
} from "./support.js";

const ADDITIONS = [
  "type ShelfMark --field aisleNumber:integer:required",
  "setting maxBooks --type integer --required",
  "setting maxBooks --side server --type integer",
  "method listBooks --field cityName:string:required --field result.marks:ShelfMark[]",
  "method countBooks --wire shelves/count",
  "notification bookMoved --field mark:ShelfMark",
  "notification pageTurned --side client",
  "meta traceInfo --on tools/call --in request --field spanId:string",
  "meta costInfo --on tools/call --in request",
  "member unitCost --on Tool --type number",
  "error shelfFull --code 4001",
];

let files = {};

beforeAll(async () => {
  const root = await createUnpublished();
  for (const addition of ADDITIONS) await must(root, `add ${addition}`);
  files = contentsOf(root);
}, 300_000);

async function commit(root) {
  await git(root, "init", "--quiet");
  await commitAll(root);
  return root;
}

const fullProject = () => commit(tempFolder(files));

const RENAMES = [
  ["type", "ShelfMark", "Location"],
  ["setting", "maxBooks", "bookLimit", " --side client"],
  ["setting", "windowMs", "periodMs"],
  ["method", "listBooks", "findTitles"],
  ["method", "status", "budget"],
  ["method", "countBooks", "tally"],
  ["notification", "bookMoved", "titleShifted"],
  ["notification", "pageTurned", "leafFlipped"],
  ["meta", "traceInfo", "spanContext"],
  ["meta", "costInfo", "priceHint"],
  ["member", "unitCost", "listPrice"],
  ["error", "shelfFull", "noRoom"],
  ["field", "cityName", "town-name", " --to findTitles"],
  ["field", "aisleNumber", "rowNumber", " --to Location"],
  ["field", "remaining", "callsLeft", " --to ToolResultMeta"],
];

describe("rename", { timeout: 600_000 }, () => {
  test("every kind leaves a green project, and the way back gives the same bytes", async () => {
    const root = await fullProject();
    for (const [kind, from, to, flags = ""] of RENAMES) {
      await must(root, `rename ${kind} ${from} ${to}${flags}`);
    }
    await expectGreen(root);
    const renamed = contentsOf(root);
    const { "mcp-extension.json": _accepted, ...rest } = renamed;
    const old =
      /shelf.?mark|window.?ms|list.?books|count.?books|book.?moved|page.?turned|trace.?info|cost.?info|unit.?cost|shelf.?full|city.?name|aisle.?number|rate-hints\/status/i;
    const left = Object.entries(rest).flatMap(([path, text]) =>
      [path, ...text.split("\n")]
        .filter((line) => old.test(line))
        .map((line) => `${path}: ${line.trim()}`),
    );
    // The worked example's class has a parameter of its own with the setting's name.
    expect(left.filter((line) => !line.startsWith("src/call-budget.ts"))).toEqual([]);
    const { $defs } = JSON.parse(renamed[SCHEMA]);
    expect($defs.TallyRequest.properties.method.const).toBe("shelves/count");
    expect($defs.PriceHintRequestMeta["x-mcp-meta"].key).toBe("com.example/rate-hints.price-hint");
    expect($defs.SpanContextRequestMeta["x-mcp-meta"].key).toBe("com.example/rate-hints");
    expect(Object.keys($defs.ServerSettings.properties)).toContain("maxBooks");
    expect($defs.StatusResult).toBeUndefined();
    expect($defs.BudgetResult.required).toContain("remaining");
    await expectCompiles(tempFolder(renamed));

    for (const [kind, from, to, flags = ""] of RENAMES.toReversed()) {
      await must(root, `rename ${kind} ${to} ${from}${flags}`);
    }
    expect(contentsOf(root)).toEqual(files);
  });

  test("--wire changes the name on the wire, also of an entry under the identifier", async () => {
    const root = await fullProject();
    await must(root, "rename meta traceInfo traceInfo --wire com.example/trace");
    await must(root, "rename method countBooks countBooks --wire shelves/size");
    await expectGreen(root);
    expect(readText(root, SPEC)).toMatch(/"com\.example\/trace": \{\s+"spanId"/);
    expect(readText(root, SPEC)).toContain("`com.example/trace`");
    expect(readText(root, "test/trace-info-request-meta.test.ts")).toContain("com.example/trace");
    expect(readText(root, SPEC) + readText(root, CHECKS)).not.toContain("shelves/count");
  });

  test("the author's code follows by symbol, and what may mean something else is named", async () => {
    const root = await createUnpublished();
    const own = (
      method,
      key,
      shorthand,
      type,
    ) => `import { createClientExtension } from "./client.js";
import type { ${type}, ServerSettings } from "./generated/types.js";

export async function report(response: { status: number }, limit: number): Promise<${type}> {
  const status = response.status;
  const unrelated: { limit: number } = { limit };
  const settings: ServerSettings = { ${shorthand}, windowMs: unrelated.limit };
  const later = { ${key}: 5, windowMs: 1 };
  const again: ServerSettings = later;
  console.log("status", status, settings.${key}, later.${key}, again["${key}"]);
  return createClientExtension().${method}();
}
`;
    putFiles(root, {
      "src/report.ts": own("status", "limit", "limit", "StatusResult"),
      "docs/guide.md": `# Guide\n\nSee [the method](../${SPEC}#comexamplerate-hintsstatus).\n\nMind the status line.\n`,
    });
    const printed = await must(root, "rename method status quota");
    await must(root, "rename setting limit capacity");

    expect(readText(root, "src/report.ts")).toBe(
      own("quota", "capacity", "capacity: limit", "QuotaResult"),
    );
    expect(readText(root, "docs/guide.md")).toContain("#comexamplerate-hintsquota)");
    expect(readText(root, "docs/guide.md")).toContain("Mind the status line.");
    expect(printed).toContain("docs/guide.md:5");
    expect(printed).toContain("src/report.ts:10");
    expect(readText(root, CHECKS)).toContain("$server.capacity");
    await expectCompiles(root);
  });

  test.each([
    ["method listBooks countBooks", "already defines"],
    ["method listBooks then", "promise"],
    ["method listBooks x --wire tools/list", "core method"],
    ["method missing other", "It has: status, listBooks, countBooks"],
    ["method listBooks listBooks", "has that name already"],
    ["method listBooks", "Give both names"],
    ["setting maxBooks other", "--side"],
    ["setting limit window_ms", "already has the setting `windowMs`"],
    ["setting limit revision", "bump --revision"],
    ["meta costInfo costInfo --wire com.example/rate-hints", "already describes"],
    ["member unitCost inputSchema", "inputSchema"],
    ["type ShelfMark StatusResult", "already a definition"],
    ["type ClientSettings Other", "no shared type"],
    ["field cityName _meta --to listBooks", "MCP uses that name"],
    ["field cityName town", "--to"],
    ["field nothing town --to listBooks", "It has: cityName"],
  ])("refuses %s, and changes nothing", async (command, message) => {
    const root = tempFolder(files);
    const { code, stderr } = await cli(["rename", ...command.split(" ")], { cwd: root });
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(contentsOf(root)).toEqual(files);
  });

  test("it does not replace a file that has the new test's name", async () => {
    const taken = { ...files, "test/no-room-error.test.ts": "// Mine.\n" };
    const root = tempFolder(taken);
    const { code, stderr } = await cli(["rename", "error", "shelfFull", "noRoom"], { cwd: root });
    expect([code, stderr]).toEqual([2, expect.stringContaining("which exists")]);
    expect(contentsOf(root)).toEqual(taken);
  });

  test("it accepts its own break, and no other", async () => {
    const root = await fullProject();
    edit(root, SCHEMA, (text) =>
      text.replace(/("aisleNumber": \{\s*"type": )"integer"/, '$1"string"'),
    );
    await must(root, "generate");
    await must(root, "rename error shelfFull noRoom");
    await must(root, "rename type ShelfMark Location");
    const { code, stdout } = await cli(["check", "--format=json"], { cwd: root });
    const errors = JSON.parse(stdout).findings.filter(({ severity }) => severity === "error");
    expect(code).toBe(1);
    expect(errors.filter((error) => !JSON.stringify(error).includes("aisleNumber"))).toEqual([]);
  });

  test("once published, it says that peers break, and check fails", async () => {
    const root = await commit(await createProject());
    expect(await must(root, "rename method status quota")).toContain("This breaks peers");
    expect(readJson(root, "mcp-extension.json").accepted).toBeUndefined();
    expect((await cli(["check"], { cwd: root })).code).toBe(1);
  });

  test("it works on an upgraded project of the first format", async () => {
    const root = oldProject();
    await must(root, "upgrade --no-install");
    expect(readJson(root, "package.json").scripts.rename).toBe("mcp-extension rename");
    await must(root, "rename method status quota");
    await must(root, "rename setting warnBelow threshold");
    await must(root, "rename notification low nearlyEmpty");
    await must(root, "generate --check");
    await must(root, "lint");
    await expectCompiles(root);
  });
});
