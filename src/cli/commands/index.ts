import type { Argv } from "yargs";
import { add } from "./add.js";
import { check } from "./check.js";
import { create } from "./create.js";
import { diff } from "./diff.js";
import { explain } from "./explain.js";
import { generate } from "./generate.js";
import { lint } from "./lint.js";

export const commands: ReadonlyArray<(parser: Argv) => void> = [
  create,
  lint,
  diff,
  check,
  generate,
  add,
  explain,
];
