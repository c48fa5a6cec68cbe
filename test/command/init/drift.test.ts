import { expect, it } from "vitest";
import { cli, putFiles } from "../../support/run.js";
import { adopted, schema, source, spec } from "./repositories.js";

const SPEC = "specification/draft/tags.md";
const showing = (...fields) => spec({ more: `\n\`\`\`ts\n${source({ fields })}\`\`\`\n` });

it("passes the drift that was there at adoption, and a new field only once all three have it", async () => {
  const root = await adopted({
    [SPEC]: showing("label", "old"),
    "schema/draft/schema.ts": source(),
    "schema/draft/schema.json": schema(),
  });
  const errorsAfter = async (files) => {
    putFiles(root, files);
    const { stdout } = await cli(["lint", "--format", "json"], { cwd: root });
    return JSON.parse(stdout)
      .findings.filter(({ severity }) => severity === "error")
      .map(({ rule, file }) => `${rule} ${file}`);
  };
  const fields = ["label", "color"];
  expect(await errorsAfter({})).toEqual([]);
  expect(await errorsAfter({ [SPEC]: showing("old", ...fields) })).toEqual([
    `declaration-drift ${SPEC}`,
  ]);
  expect(await errorsAfter({ "schema/draft/schema.ts": source({ fields }) })).toEqual([
    "schema-stale schema/draft/schema.ts",
  ]);
  expect(await errorsAfter({ "schema/draft/schema.json": schema({ fields }) })).toEqual([]);
});
