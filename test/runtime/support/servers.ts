import { serverChoicesOf } from "../../../src/emit/typescript/runtime/bindings/harness/server-choice.js";
import { EXTENSION_ID } from "./extension.js";
import { createServerExtension } from "./server.js";

export const { declaring, extensionsFor } = serverChoicesOf(EXTENSION_ID, createServerExtension);
