import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { generateTypes as generate } from "../../../src/emit/typescript/types/types.js";
import { repositoryRoot, run, tempFolder } from "../../support/run.js";
import { schemaOf } from "./schema-of.js";
import { shapes } from "./shapes.js";

const ID = "com.example/rate-hints";
const generateTypes = (value, id, otherFiles) => generate(schemaOf(value, otherFiles), id);

async function compile(files) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    noUnusedLocals: true,
    types: [],
    lib: ["es2023"],
  };
  const folder = tempFolder({ ...files, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  const { code, stdout } = await run(
    join(repositoryRoot, "node_modules/.bin/tsc"),
    ["-p", folder],
    { cwd: folder },
  );
  return { code, stdout };
}

const message = (method, params, required = ["method"]) => ({
  type: "object",
  properties: { method: { const: method }, ...(params && { params }) },
  required,
});

const messages = (id) => ({
  $defs: {
    StatusRequest: message(`${id}/status`, {
      type: "object",
      properties: { tool: { type: "string" } },
    }),
    StatusResult: {
      description: `What ${id}/status answers. ${"The text goes on for long enough to be wrapped. ".repeat(3)}`,
      properties: { source: { enum: [`${id}/a`, `${id}/b`, `${id}/c`] } },
    },
    HTTPPingRequest: message(`${id}/ping`),
    HTTPPingResult: { type: "object" },
    LowNotification: message(
      `notifications/${id}/low`,
      { properties: { left: { type: "integer" } }, required: ["left"] },
      ["method", "params"],
    ),
    PullRequest: { properties: { method: { enum: ["merge", "rebase"] } } },
  },
});

describe("generateTypes", () => {
  it("gives types that admit the fitting values of every shape and refuse the others", async () => {
    const files = {};
    for (const [index, { name, schema, $defs, fits, unfit }] of shapes.entries()) {
      files[`types${index}.ts`] = generateTypes({ $defs: { T: schema, ...$defs } }, ID);
      files[`${name.replaceAll(/\W+/g, "-")}.ts`] = [
        `import type { T } from "./types${index}.js";`,
        "type Json = string | number | boolean | null | Json[] | { [key: string]: Json };",
        "export const asJson = (value: T): Json => value;",
        ...fits.map((value, n) => `export const fit${n}: T = ${JSON.stringify(value)};`),
        ...unfit.map(
          (value, n) =>
            `// @ts-expect-error\nexport const unfit${n}: T = ${JSON.stringify(value)};`,
        ),
      ].join("\n");
    }
    expect(await compile(files)).toEqual({ code: 0, stdout: "" });
  });

  it("lists requests and notifications with the types of their params", async () => {
    const result = await compile({
      "types.ts": generateTypes(messages(ID), ID),
      "empty.ts": generateTypes({}, ID),
      "use.ts": `
        import { EXTENSION_ID, METHODS, type Methods, NOTIFICATIONS, type Notifications } from "./types.js";
        export const id: "${ID}" = EXTENSION_ID;
        export const status: { method: "${ID}/status"; request: "StatusRequest"; result: "StatusResult" } = METHODS.status;
        export const low: { method: "notifications/${ID}/low"; notification: "LowNotification" } = NOTIFICATIONS.low;
        export const tool = (params: Methods["status"]["params"]): string | undefined => params.tool;
        export const ping: Methods["httpPing"]["params"] = {};
        export const left = (params: Notifications["low"]): number => params.left;
        // @ts-expect-error
        METHODS.pull;`,
    });
    expect(result).toEqual({ code: 0, stdout: "" });
  });

  it("follows a reference to another file", () => {
    const $defs = { T: { properties: { unit: { $ref: "units.json" } } } };
    const types = generateTypes({ $defs }, ID, { "units.json": { enum: ["s", "ms"] } });
    expect(types).toContain("unit?: Units;");
    expect(types).toContain('export type Units = "s" | "ms";');
  });

  it("writes descriptions and defaults as doc comments", () => {
    const limit = {
      type: "integer",
      description: "Calls */ minute.",
      default: 3,
      deprecated: true,
    };
    const types = generateTypes(
      { $defs: { T: { description: "Short.", properties: { limit } } } },
      ID,
    );
    expect(types).toContain(
      [
        "/** Short. */",
        "export type T = {",
        "  /**",
        "   * Calls *\\/ minute.",
        "   * @default 3",
        "   * @deprecated",
        "   */",
        "  limit?: number;",
        "};",
      ].join("\n"),
    );
  });

  it.each([
    [{ T: { $ref: "#/$defs/Gone" } }, "`#/$defs/Gone` leads to no schema"],
    [{ T: { anyOf: [{ type: "string" }, { $ref: "#/$defs/T" }] } }, "refers to itself"],
    [{ AskRequest: message("a/b/ask") }, "no AskResult"],
    [{ ABNotification: message("x"), AbNotification: message("y") }, "both be `ab`"],
  ])("says what is wrong with %j", ($defs, reason) => {
    expect(() => generateTypes({ $defs }, ID)).toThrow(reason);
  });
});
