import { expect, test } from "vitest";
import { OPAQUE } from "../../../src/schema/typescript/build.js";
import { loadTypeScript } from "../../../src/schema/typescript/load.js";

const ENUMS = "enum Size { Small = 1, Large } enum Rank { First = 1 }";

test.each([
  ["Size & 1", true],
  ["Size & Rank", true],
  ["{ size?: Size } & { size?: 1 | null }", true],
  ["{ box: { size: Size.Small } } & { box: { size: 1 } }", true],
  ["{ size: Size } & { size: Size.Small; next?: Root }", false],
  ["{ size: Size } & { size: number; count: 1 }", false],
])("whether %s is known only as text: %s", (type, isOpaque) => {
  const { json } = loadTypeScript({ name: "schema.ts", text: `${ENUMS} type Root = ${type};` });
  expect(OPAQUE in json.$defs.Root).toBe(isOpaque);
});
