import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { allRules } from "../../src/cli/catalogue.js";
import { cli, putFiles, tempFolder } from "../support/run.js";
import { add, bookmarks, edit, swap } from "../unit/lint/bookmarks.js";

const BROKEN = swap("**MUST NOT** over", "**MUST** not over");

async function lint(cwd, ...args) {
  const { code, stdout, stderr } = await cli(["lint", "--format", "json", ...args], { cwd });
  expect(stderr).toBe("");
  const { findings } = JSON.parse(stdout);
  return { code, findings, places: findings.map(({ file, rule }) => `${file} ${rule}`) };
}

describe("lint on files", () => {
  it("takes files, folders and globs, each file once", async () => {
    const cwd = tempFolder({
      "1.10": BROKEN,
      "a/one.md": BROKEN,
      "a/README.md": "Hello.",
      "a/node_modules/x/x.md": BROKEN,
      "b/deep/two.mdx": BROKEN,
      "b/notes.txt": BROKEN,
      "[c].md": BROKEN,
    });
    const { code, findings } = await lint(cwd, "a", "1.10", "b/**", "./a/one.md", "[c].md");
    expect(findings.map(({ file }) => file)).toEqual([
      "./a/one.md",
      "1.10",
      "b/deep/two.mdx",
      "[c].md",
    ]);
    expect(code).toBe(1);
  });

  it("warns of a link to a missing file in a repository, and only notes it elsewhere", async () => {
    const links =
      "See [a](a.md#top), [b](b), [c](<c d.md>), [up](../issues), [site](/x) and [gone](gone.md).";
    const files = { "spec.md": add(links), "a.md": "", "b.mdx": "", "c d.md": "" };
    const home = tempFolder({ ...files, ".git/HEAD": "" });
    expect((await lint(home, "spec.md")).findings).toMatchObject([
      { rule: "dead-link", severity: "warning", message: expect.stringContaining("gone.md") },
    ]);
    const away = tempFolder({ "spec.md": add(links) });
    expect(await lint(away, "spec.md", "--strict")).toMatchObject({
      code: 0,
      findings: [{ rule: "dead-link", severity: "info" }],
    });
  });

  it("fails on a warning only with --strict", async () => {
    const cwd = tempFolder({ "spec.md": add("TODO") });
    expect((await lint(cwd, "spec.md")).code).toBe(0);
    expect((await lint(cwd, "--strict", "spec.md")).code).toBe(1);
  });

  it.each([
    [["spec.md", "gone.md"], /gone\.md does not exist/],
    [["*.mdx"], /matches no/],
    [["empty"], /holds no spec/],
    [["binary.md"], /binary/],
    [["long.md"], /long\.md: .*limit/],
    [[], /Name the files/],
    [["-"], /standard input/],
    [["spec.md", "--schema", "spec.md"], /not valid JSON/],
    [["spec.md", "--dry-run"], /fix/],
    [["spec.md", "--fixx"], /Unknown option/],
  ])("exits 2 for %j", async (args, message) => {
    const cwd = tempFolder({
      "spec.md": bookmarks,
      "empty/a.txt": "",
      "binary.md": "\0\x01",
      "long.md": "a".repeat(2_000_001),
    });
    expect(await cli(["lint", ...args], { cwd })).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });

  it.each(["utf8", "utf16le"])(
    "--fix keeps %s, its byte-order mark and mixed line ends",
    async (encoding) => {
      const save = (text) => Buffer.from(`\uFEFF${text.replaceAll(".\n", ".\r\n")}`, encoding);
      const cwd = tempFolder({ "spec.md": save(BROKEN) });
      expect(await lint(cwd, "spec.md", "--fix")).toMatchObject({ code: 0, findings: [] });
      expect(readFileSync(join(cwd, "spec.md")).equals(save(bookmarks))).toBe(true);
    },
  );

  it("--fix --dry-run shows the change and writes nothing", async () => {
    const cwd = tempFolder({ "spec.md": BROKEN });
    const { code, stdout } = await cli(["lint", "spec.md", "--fix", "--dry-run"], { cwd });
    expect(stdout).toContain("spec.md:88\n  - - **MUST** not overwrite");
    expect(stdout).toContain("Would fix 1 in spec.md.");
    expect(code).toBe(1);
    expect(readFileSync(join(cwd, "spec.md"), "utf8")).toBe(BROKEN);
  });

  it("--fix writes nothing if one of the files cannot be read", async () => {
    const cwd = tempFolder({ "a.md": BROKEN, "b.md": "\0" });
    expect((await cli(["lint", ".", "--fix"], { cwd })).code).toBe(2);
    expect(readFileSync(join(cwd, "a.md"), "utf8")).toBe(BROKEN);
  });
});

describe("lint in a project", () => {
  const SPEC = "specification/draft/hints.md";
  const SEP = "seps/0000-hints.md";
  const SCHEMA = "schema/draft/schema.json";
  const MANIFEST = "mcp-extension.json";

  async function create(...flags) {
    const cwd = tempFolder();
    const answers = [
      "--vendor",
      "com.example",
      "--name",
      "hints",
      "--yes",
      "--no-install",
      "--no-git",
    ];
    expect(
      (
        await cli(
          ["create", ".", "--template=basic", ...answers, "--tool-spec", "0.1.0", ...flags],
          { cwd },
        )
      ).code,
    ).toBe(0);
    return cwd;
  }
  const change = (cwd, path, rewrite) =>
    writeFileSync(join(cwd, path), rewrite(readFileSync(join(cwd, path), "utf8")));
  const changeJson = (cwd, path, mutate) =>
    change(cwd, path, (text) => {
      const json = JSON.parse(text);
      mutate(json);
      return JSON.stringify(json, null, 2);
    });
  function fillPrompts(cwd) {
    for (const path of [SPEC, SEP]) {
      change(cwd, path, (text) =>
        text.replace(/(\*\*)?TODO\(author\):.*/g, "The author wrote this."),
      );
    }
  }

  let finished = "";
  beforeAll(async () => {
    finished = await create();
    fillPrompts(finished);
  });
  function project() {
    const cwd = tempFolder();
    cpSync(finished, cwd, { recursive: true });
    return cwd;
  }

  it.each([
    ["basic"],
    ["tasks", "--mandatory"],
    ["app", "--kind", "experimental", "--working-group", "Storage"],
    ["auth"],
  ])("has only the author's prompts to report in a fresh %s project", async (...flags) => {
    const cwd = await create("--template", ...flags);
    const { code, findings } = await lint(cwd);
    expect([code, new Set(findings.map(({ message }) => message))]).toEqual([
      0,
      new Set(["This part is still to be written."]),
    ]);
    fillPrompts(cwd);
    expect(await lint(cwd, "--strict")).toMatchObject({ code: 0, findings: [] });
  });

  it.each([
    ["io.github.some-one", "settings"],
    ["com.example", "notifications"],
    ["com.example", "2fa.b_c-v2"],
  ])("is not misled by the identifier %s/%s", async (vendor, name) => {
    const { places } = await lint(await create("--vendor", vendor, "--name", name));
    expect(new Set(places)).toEqual(new Set([`seps/0000-${name}.md placeholder`]));
  });

  it("checks and fixes every file of the spec, and no file that was not named", async () => {
    const cwd = project();
    rmSync(join(cwd, "specification/draft/hints.checks.yaml"));
    for (const path of [SPEC, "seps/0000-hints.md"]) {
      change(cwd, path, (text) => text.replace(/\[(`hints\.checks\.yaml`)\]\(.*?\)/, "$1"));
    }
    const more = "specification/draft/more/errors.md";
    const stale = "A server MAY answer `-32004` (Unsupported protocol version).\n";
    putFiles(cwd, { [more]: `# Errors\n\nIt MUST not sleep. ${stale}` });
    expect((await lint(cwd)).places).toEqual([`${more} keyword-case`, `${more} error-code-stale`]);
    expect((await lint(cwd, SPEC, "--fix")).places).toEqual([]);

    change(cwd, SPEC, (text) => edit(text, "\n## Security", `\n${stale}\n## Security`));
    const { findings } = await lint(cwd, more, "--fix");
    expect(findings).toMatchObject([{ file: SPEC, also: [{ file: more }] }]);
    expect(findings[0].fixable).toBeUndefined();
    expect(await lint(cwd, "--fix", "--strict")).toMatchObject({ code: 0, findings: [] });
    expect(readFileSync(join(cwd, more), "utf8")).toMatch(/MUST NOT sleep.*-32022/);
  });

  it("reports a mistake in the spec once, and fixes the SEP's copy with it", async () => {
    const cwd = project();
    change(cwd, SPEC, (text) => edit(text, "**MUST NOT**", "**MUST** not"));
    await cli(["generate"], { cwd });
    expect((await lint(cwd)).places).toEqual([`${SPEC} keyword-case`]);
    expect((await lint(cwd, SEP, "--fix")).findings).toMatchObject([
      { hint: expect.stringContaining("generated") },
    ]);
    expect((await lint(join(cwd, "seps"), "--fix")).code).toBe(0);
    for (const path of [SPEC, SEP]) {
      expect(readFileSync(join(cwd, path), "utf8")).toBe(
        readFileSync(join(finished, path), "utf8"),
      );
    }
  });

  it("fixes a stated identifier that the manifest and the rest of the spec contradict", async () => {
    const cwd = project();
    const before = readFileSync(join(cwd, SPEC), "utf8");
    change(cwd, SPEC, (text) => edit(text, "com.example/hints", "com.example/tips"));
    await lint(cwd, "--fix");
    expect(readFileSync(join(cwd, SPEC), "utf8")).toBe(before);
  });

  it("checks the schema", async () => {
    const cwd = project();
    changeJson(cwd, SCHEMA, ({ $defs }) => {
      $defs.Extra = {
        properties: { a: { type: "integer", default: "1", examples: [1, 1.5] } },
        additionalProperties: false,
      };
    });
    expect((await lint(cwd)).findings.map(({ rule, pointer }) => `${rule} ${pointer}`)).toEqual([
      "schema-sample-invalid /$defs/Extra/properties/a/default",
      "schema-sample-invalid /$defs/Extra/properties/a/examples/1",
      "schema-closed-object /$defs/Extra/additionalProperties",
    ]);
  });

  it.each(['{ "$defs": { "A": { "$ref": "#/$defs/B" } } }', '{ "$defs": '])(
    "reports the broken schema %s as a finding",
    async (text) => {
      const cwd = project();
      putFiles(cwd, { [SCHEMA]: text });
      expect(await lint(cwd)).toMatchObject({ code: 1, places: [`${SCHEMA} schema-invalid`] });
    },
  );

  it("compares the spec with the project's schema, also when the spec is named", async () => {
    const cwd = project();
    change(cwd, SPEC, (text) => edit(text, '"limit": 100', '"limit": 0'));
    expect((await lint(cwd, SPEC)).places).toEqual([`${SPEC} example-invalid`]);
  });

  it.each([SPEC, SEP, SCHEMA, "src/generated/types.ts"])(
    "finds another identifier in %s",
    async (path) => {
      const cwd = project();
      change(cwd, path, (text) => text.replace(/(?<=["`])com\.example\/hints/, "com.example/tips"));
      expect((await lint(cwd)).places).toContain(`${path} identifier-mismatch`);
    },
  );

  it("takes severities from the manifest, and reports an unknown rule there", async () => {
    const cwd = project();
    change(cwd, SPEC, (text) => `${text}\nTODO: it MAY NOT sleep.\n`);
    changeJson(cwd, MANIFEST, (manifest) => {
      manifest.rules = { placeholder: "error", "keyword-unknown": "off", "dead-anchors": "off" };
    });
    expect((await lint(cwd)).findings).toMatchObject([
      { rule: "unknown-rule", file: MANIFEST, hint: "Write `dead-anchor`." },
      { rule: "placeholder", severity: "error" },
    ]);
  });

  it("never fixes a release", async () => {
    const cwd = project();
    putFiles(cwd, { "specification/2026-01-01/hints.md": BROKEN });
    expect((await lint(cwd, "specification", "--fix")).places).toEqual([
      "specification/2026-01-01/hints.md keyword-case",
    ]);
  });
});

describe("explain", () => {
  it("lists every rule", async () => {
    const { stdout } = await cli(["explain"]);
    expect(stdout.match(/(?<=^ {2})\S+/gm)).toEqual(allRules.map(({ id }) => id));
  });

  it("gives a rule's source and examples", async () => {
    const { stdout } = await cli(["explain", "keyword-case"]);
    expect(stdout).toMatch(/rfc8174[\s\S]*Bad:\n {4}A server MUST not[\s\S]*Good:/);
  });

  it("suggests a rule for a misspelled one", async () => {
    expect(await cli(["explain", "dead-anchors"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Did you mean dead-anchor?"),
    });
  });
});
