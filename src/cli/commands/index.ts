import type { Argv } from "yargs";
import { add } from "./add.js";
import { create } from "./create.js";
import { generate } from "./generate.js";

export const commands: ReadonlyArray<(parser: Argv) => void> = [create, generate, add];
