import type { Command } from "../command.js";
import { add } from "./add.js";
import { bump } from "./bump.js";
import { check } from "./check.js";
import { create } from "./create.js";
import { diff } from "./diff.js";
import { explain } from "./explain.js";
import { generate } from "./generate.js";
import { init } from "./init.js";
import { lint } from "./lint.js";
import { release } from "./release.js";
import { upgrade } from "./upgrade.js";
import { verify } from "./verify.js";

/** Each imports its command when it runs, so that no command pays for another's start-up. */
export const commands: readonly Command[] = [
  create,
  init,
  lint,
  diff,
  check,
  verify,
  generate,
  add,
  release,
  bump,
  upgrade,
  explain,
];
