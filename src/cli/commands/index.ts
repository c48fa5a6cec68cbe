import type { Command } from "../command.js";
import { add } from "./add.js";
import { bump } from "./bump.js";
import { check } from "./check.js";
import { create } from "./create.js";
import { diff } from "./diff.js";
import { explain } from "./explain.js";
import { generate } from "./generate.js";
import { lint } from "./lint.js";
import { release } from "./release.js";

export const commands: readonly Command[] = [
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
