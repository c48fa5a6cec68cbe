import { posix } from "node:path";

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

/** Undefined unless `address` is on GitHub or GitLab. `directory` is the project's place there. */
export function fileUrlIn(address: string, directory = ""): FileUrl | undefined {
  const home = hostedRepository(address);
  if (!home) return undefined;
  return (path, isImage) =>
    `${home}/${isImage ? "raw" : "blob"}/HEAD/${posix.join(directory, path)}`;
}
