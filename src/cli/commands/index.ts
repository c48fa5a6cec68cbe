import type { Argv } from "yargs";
import { create } from "./create.js";

export const commands: ReadonlyArray<(parser: Argv) => void> = [create];
