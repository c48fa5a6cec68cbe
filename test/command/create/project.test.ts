import { readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { format } from "prettier";
import { describe, expect, test } from "vitest";
import { readSource } from "../../../src/base/disk.js";
import { TEMPLATE_NAMES } from "../../../src/commands/create/templates.js";
import { generateTypes } from "../../../src/emit/typescript/types/types.js";
import { readSchema } from "../../../src/extension/schema.js";
import { KINDS } from "../../../src/mcp/kinds.js";
import { createProject, listFiles, readJson, readText } from "../../support/created.js";
import { cli, mustRun, repositoryRoot, tempFolder } from "../../support/run.js";

const tool = (name) => join(repositoryRoot, "node_modules/.bin", name);

const AWKWARD_TEXT =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text
  "# \"Quotes\" 'too' */ `ticks` ${code} {{braces}} \\n back\\slash <b>tag</b> [a](b) | $& 日本語 עברית 🙂";

async function expectPrettierClean(root, path) {
  const text = readText(root, path);
  expect(text).toBe(await format(text, { filepath: path }));
}

async function expectOnlyPromptsToBeLeft(root) {
  const { code, stdout } = await cli(["lint", "--format", "json"], { cwd: root });
  const { findings } = JSON.parse(stdout);
  const lineOf = ({ file, line }) => readText(root, file).split("\n")[line - 1];
  const others = findings.filter(
    (finding) => finding.severity !== "warning" || !lineOf(finding).includes("TODO(author)"),
  );
  expect({ code, others }).toEqual({ code: 0, others: [] });
  expect(findings).not.toEqual([]);
}

function ownFilesWith(root, pattern) {
  return listFiles(root).filter(
    (path) => !/^(vendor|src\/generated)\//.test(path) && pattern.test(readText(root, path)),
  );
}

describe.each(TEMPLATE_NAMES)("the %s template", (template) => {
  const create = (...flags) => createProject("--template", template, ...flags);

  test("has the types that generate would write", async () => {
    const root = await create("--vendor", "org.example.long-prefix", "--name", "toolbox.v1");
    const schema = readSchema(readSource("schema/draft/schema.json", root));
    const optional = template === "tasks" ? ["TaskProgress"] : [];
    expect(readText(root, "src/generated/types.ts")).toBe(
      generateTypes(schema, "org.example.long-prefix/toolbox.v1", optional),
    );
    expect((await cli(["generate", "--check"], { cwd: root })).code).toBe(0);
  });

  test.each(KINDS.flatMap((kind) => [true, false].map((mandatory) => [kind, mandatory])))(
    "as %s with mandatory %s lints clean",
    async (kind, mandatory) => {
      const flags = ["--kind", kind, `--mandatory=${mandatory}`];
      if (kind === "experimental") flags.push("--working-group", "Example WG");
      const root = await create(...flags);
      await expectOnlyPromptsToBeLeft(root);
      await expectPrettierClean(root, "seps/0000-rate-hints.md");
      if (mandatory || template === "basic") {
        expect(readText(root, "src/server.ts")).toContain(`mandatory ?? ${mandatory}`);
      } else {
        expect(ownFilesWith(root, /mandatory/i)).toEqual(["mcp-extension.json"]);
      }
      if (template !== "basic") expect(ownFilesWith(root, /budget/i)).toEqual([]);
    },
  );

  test.each(["x", "class", "3d-view", `very-${"long-".repeat(11)}name`])(
    "named %s lints clean and is clean under Prettier",
    async (name) => {
      const root = await create("--name", name);
      await expectOnlyPromptsToBeLeft(root);
      await expectPrettierClean(root, `seps/0000-${name}.md`);
      await expectPrettierClean(root, `specification/draft/${name}.md`);
    },
  );

  test("keeps free text as text", async () => {
    const flags = ["description", "author", "working-group"].map((f) => `--${f}=${AWKWARD_TEXT}`);
    const root = await create(...flags, "--kind", "experimental", "--license", "MIT");
    const texts = { description: AWKWARD_TEXT, author: AWKWARD_TEXT };
    expect(readJson(root, "package.json")).toMatchObject(texts);
    expect(readJson(root, "mcp-extension.json").answers).toMatchObject(texts);
    expect(readText(root, "LICENSE")).toContain(AWKWARD_TEXT);

    const markdown = new MarkdownIt({ html: true });
    const shown = markdown.utils.escapeHtml(AWKWARD_TEXT);
    const sep = "seps/0000-rate-hints.md";
    for (const path of ["README.md", "specification/draft/rate-hints.md", sep]) {
      const html = markdown.render(readText(root, path));
      expect(html).toContain(`<p>${shown}</p>`);
      expect(html).not.toContain("<b>");
    }
    await expectPrettierClean(root, sep);
    await expectOnlyPromptsToBeLeft(root);
  });

  test("has code that passes Biome", async () => {
    const root = await create();
    const config = tempFolder({ "biome.json": "{}" });
    await mustRun(tool("biome"), ["lint", "--error-on-warnings", `--config-path=${config}`, "."], {
      cwd: root,
    });
  });
});

test("an experimental extension says so in its README, spec and package name", async () => {
  const root = await createProject("--kind", "experimental", "--working-group", "Example WG");
  expect(readJson(root, "package.json").name).toBe("experimental-mcp-ext-rate-hints");
  for (const path of ["README.md", "specification/draft/rate-hints.md"]) {
    expect(readText(root, path)).toMatch(/^> \*\*Experimental\.\*\*.*Example WG/m);
  }
  expect(readText(root, "seps/0000-rate-hints.md")).toContain("**Working Group**: Example WG\n");
});

test("the same answers give the same bytes", async () => {
  const [first, second] = await Promise.all([createProject(), createProject()]);
  for (const path of listFiles(first)) {
    expect(readFileSync(join(first, path)).equals(readFileSync(join(second, path))), path).toBe(
      true,
    );
  }
});
