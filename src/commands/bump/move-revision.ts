import { InputError } from "../../base/errors.js";
import { appendItems } from "../../base/json-edit.js";
import { addRevisionEntry, CHANGELOG_FILE } from "../../emit/documents/changelog.js";
import { raiseInChecks } from "../../emit/documents/checks/settings.js";
import { revisionMigration } from "../../emit/documents/spec/migration.js";
import { raiseInSchema, raiseInSpec } from "../../emit/raise-revision.js";
import { Extension } from "../../extension/extension.js";
import {
  compareRevisions,
  readRevision,
  statesRevisionRule,
} from "../../extension/revision-setting.js";
import { MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import { isHeldToStable, missingRevisionRule, revisionsAmong } from "../check/lifecycle.js";
import type { Move, MoveContext } from "./move.js";
import { raiseInExamples } from "./raise-in-examples.js";

export async function moveRevision(
  context: MoveContext,
  wanted: string | true,
  reason?: string,
): Promise<Move> {
  const { project, edits, plan, changes } = context;
  const { manifest } = project;
  const { identifier } = manifest;
  if (isHeldToStable(manifest, plan.past)) {
    const lowered =
      manifest.stage === "stable"
        ? ""
        : " Lowering the stage in the same change does not lift that.";
    throw new InputError(
      `${identifier} is Stable, so a revision cannot let a break pass.${lowered} Make the draft apply only to a later protocol revision, or run \`bump\` for a new identifier.`,
    );
  }
  const { draft, releases } = plan.onDisk;
  const from = readRevision(draft.extension).value;
  const editions = [draft, ...releases, ...(plan.past ? [plan.past.draft] : [])];
  const to = chooseRevision(revisionsAmong(editions, identifier), wanted);

  const unaware = [plan.draft, ...plan.unreleased].find(
    (pair) =>
      pair?.old.extension.identifier === identifier && !statesRevisionRule(pair.old.extension),
  );
  const notes: string[] = [];
  if (unaware) {
    const { entry, finding } = missingRevisionRule(identifier, to, unaware.description);
    if (reason === undefined) {
      throw new InputError(
        `${finding.message.text} Nothing was changed.\nRun \`bump\` for a new identifier, which is safe for them. If no such peer is in use, add --reason "why that is so".`,
      );
    }
    const path = memberPath(manifest, "accepted");
    edits.update(MANIFEST_FILE, (text) => appendItems(text, path, [{ ...entry, reason }]));
    notes.push(`${finding.message.text} The manifest records your reason.`);
  }

  const { files } = draft.extension;
  const spec = files.spec?.map(({ name }) => ({ name, text: edits.read(name) }));
  const extension = new Extension({ ...files, spec }, { identifier });
  const hasRuntime = manifest.languages.length > 0;
  const left = await raiseInSchema(edits, extension, { from, to }, hasRuntime);
  const todo = left.map((path) => `Add \`revision: "${to}"\` to both peers' settings in ${path}.`);
  if (!spec && todo.length > 0)
    throw new InputError(`${todo.join(" ")} \`check\` will see it there.`);
  const written = raiseInSpec(edits, extension, { from, to });
  raiseInChecks(edits, manifest, { from, to });
  if (extension.schema) raiseInExamples(project, edits, extension.schema, { from, to });
  notes.push(...todo);
  if (!hasRuntime) {
    notes.push(
      `Implementations have to declare revision "${to}", and leave the extension off for any other.`,
    );
  }

  const migration = revisionMigration(from, to, !unaware, changes);
  const changelog = edits.readIfPresent(CHANGELOG_FILE);
  edits.write(CHANGELOG_FILE, addRevisionEntry(changelog, manifest, to, migration));
  return { from: `${identifier} from revision ${from}`, to, identifier, migration, notes, written };
}

function chooseRevision(used: string[], wanted: string | true): string {
  const highest = used.sort(compareRevisions).at(-1) ?? "";
  if (wanted === true) {
    if (/^\d+$/.test(highest)) return String(BigInt(highest) + 1n);
    throw new InputError(
      `Revision "${highest}" is not a number. Name the next one: --revision VALUE.`,
    );
  }
  if (!/^(?=.*\d)[A-Za-z0-9][A-Za-z0-9.-]*$/.test(wanted)) {
    throw new InputError(`--revision takes a number, a version or a date, not "${wanted}".`);
  }
  if (compareRevisions(wanted, highest) > 0) return wanted;
  throw new InputError(`Revision "${wanted}" is not above "${highest}", which peers may know.`);
}
