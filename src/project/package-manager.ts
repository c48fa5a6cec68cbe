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
