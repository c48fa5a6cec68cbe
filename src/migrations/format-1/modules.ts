import { ADDON_NAMES, type AddonName } from "../../addons/index.js";
import { GENERATED_FOLDER } from "../../emit/typescript/runtime/files.js";
import type { MovedModule } from "../references.js";

/** A module of the runtime that 0.1.0 copied into a project. */
export interface OldModule extends MovedModule {
  /** Of the text that 0.1.0 wrote. */
  checksum: string;
  addon: AddonName | undefined;
  /** Where its code is now. */
  source: string;
  /** Its exports that the successor does not have in the same form. */
  lacks: string[];
}

function old(
  path: string,
  checksum: string,
  file: string,
  { binding, lacks = [] }: { binding?: string; lacks?: string[] } = {},
): OldModule {
  const source = `${GENERATED_FOLDER}/runtime/${file}`;
  const successor = binding ? `${GENERATED_FOLDER}/${binding}` : source;
  const addon = ADDON_NAMES.find((name) => file.startsWith(`${name}/`));
  return { path, checksum, addon, source, successor, lacks };
}

export const OLD_MODULES = [
  old("src/runtime/caller", "9931357a54d3a525", "core/caller"),
  old("src/runtime/client-declaration", "49fbca3c7646be4e", "core/client-declaration", {
    binding: "server",
    lacks: ["withdraw", "withdrawWithoutSession"],
  }),
  old("src/runtime/client-extension", "a0aa13229c660fe7", "core/client-extension", {
    binding: "client",
  }),
  old("src/runtime/errors", "b8d1574159dcd2bc", "core/errors"),
  old("src/runtime/messages", "79a4d79cb3adc4d3", "core/extension", {
    binding: "extension",
    lacks: ["methods", "methodNames", "notifications", "notificationNames"],
  }),
  old("src/runtime/negotiation", "d4b19c6ffb1ca6f2", "core/negotiation", {
    lacks: ["negotiate", "explainInactive"],
  }),
  old("src/runtime/server-extension", "0887361b4a624348", "core/server-extension", {
    binding: "server",
  }),
  old("src/runtime/validation", "9dbb2ce06942287c", "core/validation", { binding: "extension" }),
  old("examples/http", "1ea5b6afc7132b98", "http/serve", { binding: "http" }),
  old("examples/legacy-sessions", "e77864ac44ad2fa2", "http/legacy-sessions"),
  old("src/runtime/tasks/call-tool", "e64828c9281f090c", "tasks/call-tool", {
    binding: "tasks/client",
  }),
  old("src/runtime/tasks/capacity", "deea677049c74f83", "tasks/capacity", {
    lacks: ["Capacity", "Limits"],
  }),
  old("src/runtime/tasks/connection", "f70fc9aef007609a", "tasks/connection", {
    lacks: ["isModern"],
  }),
  old("src/runtime/tasks/detachable-call", "6e36834faa12c435", "tasks/detachable-call", {
    binding: "tasks/server",
    lacks: ["DetachableCall", "Shared"],
  }),
  old("src/runtime/tasks/long-running", "155c26ca7b719999", "tasks/long-running", {
    binding: "tasks/server",
    lacks: ["RUNNER", "Runner", "runInRequest"],
  }),
  old("src/runtime/tasks/with-tasks", "5844db6df2bc2720", "tasks/with-tasks", {
    binding: "tasks/server",
  }),
  old("src/runtime/view/bundle-page", "a264cf4eaa2897f5", "app/bundle-page"),
  old("src/runtime/view/html", "f28a26d023fddcca", "app/bundle-page", { binding: "app/html" }),
  old("src/runtime/view/with-view", "49bfee5b7b641030", "app/with-view", { binding: "app/server" }),
  old("src/runtime/flows", "2faec4f15c2feb5c", "auth/flows"),
  old("src/runtime/gate", "8c53352dcfe06be9", "auth/gate", { binding: "auth/server" }),
  old("src/runtime/issuer", "8e63c1002f1b2d2b", "auth/issuer"),
  old("src/runtime/providers", "ce421139ee3e6375", "auth/providers"),
  old("src/runtime/secure-url", "02f36cf3262cc84a", "auth/secure-url"),
  old("src/runtime/token-verifier", "627b029576e66a04", "auth/token-verifier"),
];

/** The app template's script that wrote into the compiled runtime. */
export const EMBED_SCRIPT = { path: "scripts/embed-view.ts", checksum: "aefc34009b7aa409" };
