import type { Argv } from "yargs";
import { add } from "./add.js";
import { bump } from "./bump.js";
import { check } from "./check.js";
import { create } from "./create.js";
import { diff } from "./diff.js";
import { explain } from "./explain.js";
import { generate } from "./generate.js";
import { lint } from "./lint.js";
import { release } from "./release.js";

export const commands: ReadonlyArray<(parser: Argv) => void> = [
  create,
  lint,
  diff,
  check,
  generate,
  add,
  release,
  bump,
  explain,
];
