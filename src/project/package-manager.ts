import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readSourceIfPresent } from "../base/disk.js";
import { readEditable } from "../base/json-edit.js";
import { isNewer } from "./versions.js";

const LOCK_FILES = {
  npm: "package-lock.json",
  pnpm: "pnpm-lock.yaml",
  yarn: "yarn.lock",
  bun: "bun.lock",
} as const;

export interface PackageManager {
  name: keyof typeof LOCK_FILES;
  version?: string;
}

/** Every package manager tells the programs that it starts who it is: `pnpm/10.1.0 npm/? …`. */
export function packageManagerOf(userAgent = ""): PackageManager {
  const [, name = "", version] = userAgent.match(/^(\w+)\/(\d+\.\d+\.\d+)?/) ?? [];
  return Object.hasOwn(LOCK_FILES, name)
    ? { name: name as PackageManager["name"], version }
    : { name: "npm" };
}

/** What shows a package manager at work. Lock files come first: a project may have changed over. */
const TRACES = [
  ...Object.entries(LOCK_FILES),
  ["bun", "bun.lockb"],
  ["npm", "npm-shrinkwrap.json"],
  ["pnpm", "pnpm-workspace.yaml"],
  ["yarn", ".yarnrc.yml"],
] as [PackageManager["name"], string][];

/** The one that a project, or the workspace around it, uses. Failing that, the one that is running. */
export function packageManagerIn(folder: string, userAgent?: string): PackageManager {
  const { packageManager } = readEditable(readSourceIfPresent("package.json", folder)?.text ?? "");
  const [, declared] = /^(\w+)@/.exec(String(packageManager)) ?? [];
  if (declared) return packageManagerOf(`${declared}/`);
  const [name] = TRACES.find(([, file]) => existsSync(join(folder, file))) ?? [];
  if (name) return { name };
  const isTop = dirname(folder) === folder || existsSync(join(folder, ".git"));
  return isTop ? packageManagerOf(userAgent) : packageManagerIn(dirname(folder), userAgent);
}

/** Before 10.5, pnpm reads no settings from pnpm-workspace.yaml, and takes it for a monorepo's. */
export function isOldPnpm({ name, version }: PackageManager): boolean {
  return name === "pnpm" && version !== undefined && isNewer("10.5.0", version);
}

/** What an install creates, and would otherwise overwrite. */
export function installedPaths({ name }: PackageManager): string[] {
  return ["node_modules", LOCK_FILES[name]];
}

export function scriptCommand({ name }: PackageManager, script: string, args = ""): string {
  const separator = args && name === "npm" ? "--" : "";
  return [name, "run", script, separator, args].filter(Boolean).join(" ");
}

/** Installs what the lock file says, on a machine that has only Node and npm. */
export function cleanInstallCommand({ name, version = "latest" }: PackageManager): string {
  if (name === "npm") return "npm ci";
  if (name === "yarn" && !version.startsWith("1.")) {
    return `corepack enable && corepack install --global yarn@${version} && yarn install --immutable`;
  }
  return `npm install --global ${name}@${version} && ${name} install --frozen-lockfile`;
}
