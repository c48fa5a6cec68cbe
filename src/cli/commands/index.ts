import type { Argv } from "yargs";

export const commands: ReadonlyArray<(parser: Argv) => void> = [];
