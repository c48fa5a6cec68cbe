import { InputError } from "../../base/errors.js";
import type { JsonValue } from "../../base/json.js";
import { setMember } from "../../base/json-edit.js";
import { hasText } from "../../compare/accepted.js";
import { type AcceptedFinding, MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import type { MigrationContext } from "../migration.js";

/** Gives each accepted finding its old and new text in place of its digest, or else names it. */
export async function storeAcceptedTexts(context: MigrationContext): Promise<string[]> {
  const { project, edits, acceptedWithTexts } = context;
  const { accepted: stored = [] } = project.manifest;
  if (!stored.some(hasDigest)) return [];
  let why =
    "They match no change since the baseline. Delete each, unless you need it for another baseline.";
  const completed = await acceptedWithTexts(project).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    why = "`check` cannot run here. They still count. Run `upgrade` again where it can.";
    return stored;
  });
  const accepted = completed.map(withoutDigest);
  if (JSON.stringify(accepted) !== JSON.stringify(stored)) {
    const path = memberPath(project.manifest, "accepted");
    edits.update(MANIFEST_FILE, (text) => setMember(text, path, accepted as JsonValue));
  }
  const kept = accepted.filter(hasDigest).map(({ rule, place }) => `  ${rule} at ${place}`);
  if (kept.length === 0) return [];
  return [`These accepted findings keep a digest in place of their text. ${why}`, ...kept];
}

function hasDigest({ change = "" }: AcceptedFinding): boolean {
  return /^[\da-f]{16}$/.test(change);
}

function withoutDigest(entry: AcceptedFinding): AcceptedFinding {
  const { change: _digest, ...rest } = entry;
  return hasText(entry) ? rest : entry;
}
