import type { Edits } from "../../base/edits.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { loadCompiled } from "../../emit/templates/compiled.js";
import { checksumOf } from "../../emit/typescript/runtime/stamp.js";

/** The preview of 0.1.0, whose logic is now in the runtime, with the checksums of its files. */
const OLD_PREVIEW = {
  "examples/host/index.html": "03fe65f3fa52f99c",
  "examples/host/main.ts": "85866d513cb07830",
  "examples/host/policy.ts": "3d3b14391ccd685a",
  "examples/preview-server.ts": "e49fad80e23e70f9",
};

/** Replaces the preview, unless the author has changed it. Gives notes for the author. */
export function updatePreview(edits: Edits): string[] {
  if (edits.readIfPresent("examples/host/policy.ts") === undefined) return [];
  const files = Object.entries(OLD_PREVIEW);
  if (files.some(([path, checksum]) => checksumOf(edits.readIfPresent(path) ?? "") !== checksum)) {
    return [
      "You have changed the preview, so it stays, without a sandbox proxy or a check of tool visibility. To get them, use `serveHost` from src/generated/app/build.ts and `showView` from src/generated/app/host.ts.",
    ];
  }
  for (const [path] of files) {
    const text = loadCompiled("typescript/app").files[path];
    if (text === undefined) edits.remove(path);
    else edits.write(path, withLineBreaksOf(edits.read(path), String(text)));
  }
  return [];
}

/** Only the runtime's `serveStdio` refuses notifications of tasks to a client without Tasks. */
export function updateStdioImport(edits: Edits): void {
  const path = "examples/start.ts";
  if (edits.readIfPresent(path) === undefined) return;
  const fromSdk = /(?<=import \{ serveStdio \} from ["'])@modelcontextprotocol\/server\/stdio/;
  edits.update(path, (text) => text.replace(fromSdk, "../src/generated/stdio.js"));
}
