import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Credentials } from "../../src/client-auth.js";

// Carries the development issuer's secrets to other processes, so that they need not be printed.
const FOLDER = ".dev-issuer";
export const CREDENTIALS_FILE = `${FOLDER}/credentials.json`;

export function saveCredentials(credentials: Credentials[]): void {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/.gitignore`, "*\n");
  writeFileSync(CREDENTIALS_FILE, `${JSON.stringify(credentials, null, 2)}\n`, { mode: 0o600 });
}

export function loadCredentials(): Credentials[] {
  if (!existsSync(CREDENTIALS_FILE)) {
    throw new Error(`${CREDENTIALS_FILE} is missing. Start the \`issuer\` script first.`);
  }
  return JSON.parse(readFileSync(CREDENTIALS_FILE, "utf8"));
}
