import { afterAll } from "vitest";
import { cleanEnv, removeTempFolders } from "./run.js";

// The CLI runs in this process, so the git that it starts gets this environment.
for (const name of Object.keys(process.env)) {
  if (name.startsWith("GIT_") && !(name in cleanEnv)) delete process.env[name];
}
Object.assign(process.env, cleanEnv);

afterAll(removeTempFolders);
