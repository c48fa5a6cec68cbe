import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence text of every package that one of the bundled files comes from. */
export function collectLicenseNotices(bundledFiles: readonly string[]): string {
  const folders = new Set(
    bundledFiles.flatMap(
      (file) => file.replaceAll("\\", "/").match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
    ),
  );
  return ["# Licences of bundled packages\n", ...[...folders].sort().map(noticeOf)].join("\n");
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^(licen[sc]e|copying)/i.test(entry));
  const text = file ? readFileSync(join(folder, file), "utf8").trim() : `Licence: ${license}`;
  return `## ${name} ${version}\n\n${text}\n`;
}
