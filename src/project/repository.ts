import { posix } from "node:path";
import { isJsonObject, type JsonObject } from "../base/json.js";

/** The web address of a repository on GitHub or GitLab, from any form that git or npm takes. */
export function hostedRepository(address: string): string | undefined {
  const full = address
    .replace(/(\.git)?\/?$/, "")
    .replace(/^(github|gitlab):/, "$1.com/")
    .replace(/^[\w-]+\/[\w.-]+$/, "github.com/$&");
  // Credentials before the host are dropped.
  const [, host, path] =
    /(?:^|[/@])(github\.com|gitlab\.com)[:/]([\w.-]+(?:\/[\w.-]+)+)$/.exec(full) ?? [];
  return host && `https://${host}/${path}`;
}

/** Gives the web address of a file of the project. */
export type FileUrl = (path: string, isImage: boolean) => string;

/** Undefined if package.json names no repository on GitHub or GitLab. */
export function fileUrlFrom({ repository }: JsonObject): FileUrl | undefined {
  const { url, directory = "" }: Partial<JsonObject> = isJsonObject(repository)
    ? repository
    : { url: repository };
  const home = typeof url === "string" ? hostedRepository(url) : undefined;
  if (!home) return undefined;
  return (path, isImage) =>
    `${home}/${isImage ? "raw" : "blob"}/HEAD/${posix.join(String(directory), path)}`;
}
