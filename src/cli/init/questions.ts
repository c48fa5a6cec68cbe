import { InputError } from "../../base/errors.js";
import type { FoundExtension } from "../../commands/init/survey.js";
import { identifierProblem } from "../../mcp/identifier.js";
import type { Question } from "../ask.js";
import type { Session } from "../session.js";

export interface AnswerFlags {
  yes?: boolean;
  ignoreUnknownKeys?: boolean;
  draft?: boolean;
}

/** Each is `IDENTIFIER`, or with several extensions `NAME=IDENTIFIER`. */
export function applyIds(extensions: readonly FoundExtension[], ids: readonly string[]): void {
  for (const id of ids) {
    const [, name, identifier = ""] = /^(?:([^=]*)=)?(.*)$/s.exec(id) ?? [];
    const [extension, ...others] = extensions.filter(
      (each) => name === undefined || each.name === name,
    );
    if (!extension || others.length > 0) {
      const names = extensions.map((each) => each.name).join(", ");
      throw new InputError(`Write --id NAME=IDENTIFIER, where NAME is one of: ${names}.`);
    }
    const problem = identifierProblem(identifier);
    if (problem) throw new InputError(`"${identifier}" is not valid: ${problem}.`);
    const stated = extension.entry.identifier;
    if (extension.declaresIdentifier && stated !== identifier) {
      throw new InputError(
        `${extension.name} has the identifier ${stated} already. Leave out --id, or correct its files first.`,
      );
    }
    extension.entry.identifier = identifier;
  }
}

/** Fills in what the files do not say. Gives a sentence on each decision that was made unasked. */
export async function settle(
  session: Session,
  extensions: readonly FoundExtension[],
  { yes, ignoreUnknownKeys, draft }: AnswerFlags,
): Promise<string[]> {
  const ask = async <Answer>(question: Question) => {
    if (session.canAsk) return (await import("../ask.js")).ask<Answer>(question);
    throw new InputError(
      "There is a question to ask, and no terminal. Pass --yes to take the defaults. Nothing was written.",
    );
  };
  if (draft && extensions.every(({ releases }) => releases.length > 0)) {
    throw new InputError(
      "--draft is for an extension that has no release. Leave it out. Nothing was written.",
    );
  }
  const decisions: string[] = [];
  for (const { name, entry, releases, hasClosedObjects } of extensions) {
    if (entry.identifier === undefined && yes) {
      decisions.push(
        `${name}: it is adopted without an identifier. Add \`identifier\` to the manifest once it has one.`,
      );
    } else if (entry.identifier === undefined) {
      const typed = await ask<string>({
        type: "text",
        message: `Identifier of ${name}, such as com.example/${name} (empty if it has none)`,
        validate(input: string) {
          const problem = input.trim() && identifierProblem(input.trim());
          return problem ? `Not valid: ${problem}.` : true;
        },
      });
      entry.identifier = typed.trim() || undefined;
    }

    // TypeScript's objects are open, so a schema generated from it is closed by its generator alone.
    const usual = entry.schemaSource !== undefined;
    let ignores = entry.schema === undefined ? false : ignoreUnknownKeys;
    if (ignores === undefined && hasClosedObjects && yes) {
      ignores = usual;
      decisions.push(
        usual
          ? `${name}: its generator closes objects that ${entry.schemaSource} leaves open, so the manifest records that peers ignore unknown keys, and a new optional field passes. If they reject such keys, delete \`peersIgnoreUnknownKeys\`.`
          : `${name}: its schema closes its objects, so every new field is a break. If peers ignore unknown keys, set \`peersIgnoreUnknownKeys\` in the manifest.`,
      );
    } else if (ignores === undefined && hasClosedObjects) {
      session.print(
        `The schema of ${name} closes its objects, which makes every new optional field a break.`,
      );
      ignores = await ask<boolean>({
        type: "confirm",
        message: "Do its peers ignore keys that they do not know?",
        initial: usual,
      });
    }
    entry.peersIgnoreUnknownKeys = ignores || undefined;

    if (releases.length > 0) {
      if (draft) decisions.push(`${name}: it has a release, so --draft does not apply to it.`);
      continue;
    }
    // Published is the safe answer, so a run without a terminal needs no --yes for it.
    const isDraft =
      draft ??
      (!yes &&
        session.canAsk &&
        !(await ask<boolean>({
          type: "confirm",
          message: `Is ${name} published, so that others may depend on its wording?`,
          initial: true,
        })));
    if (isDraft) entry.published = false;
  }
  return decisions;
}
