import { createServerExtension, type ServerOptions } from "../../server.js";
import { EXTENSION_ID } from "../types.js";
import { type ServerChoiceWith, serverChoicesOf } from "./server-choice.js";

export type ServerChoice = ServerChoiceWith<ServerOptions>;

export const { declaring, extensionsFor } = serverChoicesOf<ServerOptions>(
  EXTENSION_ID,
  createServerExtension,
);
