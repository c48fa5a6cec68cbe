import type { Argv } from "yargs";
import { add } from "./add.js";
import { create } from "./create.js";
import { explain } from "./explain.js";
import { generate } from "./generate.js";
import { lint } from "./lint.js";

export const commands: ReadonlyArray<(parser: Argv) => void> = [
  create,
  lint,
  generate,
  add,
  explain,
];
